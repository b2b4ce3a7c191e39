"""A release from start to end. Each step keeps its result, so running again resumes."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from veilcheck.base.errors import InputError, ThresholdError
from veilcheck.base.files import digest_of
from veilcheck.base.settings import NONE
from veilcheck.base.tables import read_metadata, read_table, write_csv
from veilcheck.corpus.load import read_documents
from veilcheck.release import guards
from veilcheck.release.card import Card
from veilcheck.release.columns import listed_columns
from veilcheck.release.draw import Consent, Draw
from veilcheck.release.folder import Folder
from veilcheck.release.gates import Gates
from veilcheck.release.measure import Sample, final_groups, published_rows
from veilcheck.release.notice import notice
from veilcheck.release.pilot import run_pilot
from veilcheck.release.plan import Plan
from veilcheck.release.repair import repair
from veilcheck.sanitize.result import Counts, Totals, largely_unknown
from veilcheck.study.settings import Study

_MEASURES_VERSION = 2
"""Raise it when a measure gets stronger, so that a resumed release does not pass on its stored figures."""


def release(study: Study, consent: Consent, *, say: Callable[[str], None], dry_run: bool = False) -> Path | None:
    """Carry out the study's release, and return the bundle. A dry run stops before the ledger entry."""
    plan = Plan.of(study)
    guards.check_settings(plan)
    gates, folder = Gates(plan), Folder(study.folder, plan.settings.name)
    documents = read_documents(plan.settings.dataset, plan.dataset)
    if not any(map(str.strip, documents["text"])):
        raise InputError(f"datasets.{plan.settings.dataset} has no text to release. Check its `text` column.")
    listed = listed_columns(plan, documents)
    groups = final_groups(plan, [threshold.metric for threshold in gates.thresholds])
    with folder.locked():
        draw = Draw(plan, folder, documents, listed, consent)
        kept = guards.kept_share(plan.preview)
        weaknesses = guards.weaknesses(plan, kept)
        for line in notice(plan, documents, draw, gates, kept):
            say(line)
        if weaknesses and not consent.allow_weak and not draw.resumed:
            raise InputError(
                f"{' '.join(weaknesses)} Choose a stronger mechanism or a lower release.max_token_epsilon, "
                "or pass --allow-weak."
            )
        if dry_run:
            say("This was a dry run: no budget was spent, and nothing was sent.")
            return None
        if not draw.resumed:
            guards.check_ready(plan, groups)

        say("1/6 Writing the ledger entry")
        draw.record()
        say("2/6 The noise is already drawn" if folder.sanitized.exists() else "2/6 Sanitizing with secret noise")
        draw.sanitize(documents)
        sanitized, failed = _publishable(plan, folder, say)

        say("3/6 Trying the reconstructors" if plan.reconstructors else "3/6 There is no reconstructor to try")
        chosen = run_pilot(plan, folder, documents, sanitized, say) if plan.reconstructors else NONE
        say("4/6 No post-processing" if chosen == NONE else f"4/6 Repairing every row with {chosen}")
        repaired = folder.kept("repaired", chosen, lambda: repair(plan, folder, chosen, sanitized))

        say("5/6 Measuring the text, and checking the thresholds")

        def measure() -> pd.DataFrame:
            sample = Sample(plan, documents, sanitized)
            own = {} if chosen == NONE else {chosen: repaired}
            return sample.measure(groups, own | sample.bayes_attack(repaired), folder.cache)

        known = [digest_of([key, documents[key].tolist()]) for key in plan.dataset.known_keys]
        summary = folder.kept("measured", [_MEASURES_VERSION, chosen, groups, *known], measure)
        write_csv(summary, folder.measured)
        if failures := gates.failures(published_rows(plan, summary, chosen)):
            outcome = f"Do not publish {folder.bundle}." if folder.bundle.exists() else "No bundle was written."
            lines = ["The release crosses the study's thresholds:", *(f"  {failure}" for failure in failures)]
            raise ThresholdError("\n".join([*lines, f"{outcome} The figures are in {folder.measured}."]))

        if folder.bundle.exists():
            say("6/6 The bundle is already written")
            return folder.bundle
        say("6/6 Writing the bundle")
        card = Card(
            plan=plan,
            guarantee=read_metadata(folder.sanitized)["guarantee_text"],
            weaknesses=weaknesses,
            spending=draw.spending,
            chosen=chosen,
            statuses=repaired["status"].value_counts().to_dict(),
            withheld=len(documents) - len(sanitized) - failed,
            failed=failed,
            mostly_unchanged=Totals().adding(Counts(**counts) for counts in sanitized["counts"]).mostly_unchanged,
            summary=summary,
        )
        columns = listed.set_axis(documents["id"]).loc[sanitized["original_id"]].reset_index(drop=True)
        metadata = {"release": plan.settings.name, "guarantee_text": card.guarantee}
        folder.write_bundle(pd.concat([repaired, columns], axis=1), metadata, str(card))
        return folder.bundle


def _publishable(plan: Plan, folder: Folder, say: Callable[[str], None]) -> tuple[pd.DataFrame, int]:
    """The rows that are not withheld, and how many failed. The lists of ids lie beside the bundle, never in it."""
    sanitized = read_table(folder.sanitized, ["id", "original_id", "text", "counts", "epsilon"])
    had_text = sanitized["counts"].map(lambda counts: counts["tokens"] > 0).astype(bool)
    failed = had_text & (sanitized["text"] == "") & (not plan.mechanism.is_baseline)
    unknown = sanitized["counts"].map(largely_unknown).astype(bool) & (not plan.settings.keep_largely_unknown)
    withheld = failed | unknown
    write_csv(sanitized.loc[~withheld, ["id", "original_id"]], folder.id_map)
    write_csv(sanitized.loc[withheld, ["original_id"]], folder.withheld)
    for rows, reason in ((unknown, "largely unknown to the word table"), (failed, "the mechanism failed on them")):
        if rows.any():
            say(f"    Withheld as {reason}: {rows.sum():,}, listed in {folder.withheld}")
    if failed.any() and failed.equals(had_text):
        raise InputError(f"{plan.mechanism.kind} failed on every document. Correct it, and begin a new release.")
    if not had_text[~withheld].any():
        raise InputError(
            "Every document is largely unknown to the word table, so none is left. Use `vectors` of the corpus's "
            "language in a new release, or set release.keep_largely_unknown and pass --repair-again."
        )
    return sanitized[~withheld].reset_index(drop=True), int(failed.sum())
