"""A release from start to end. Each step keeps its result, so running again resumes."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from veilcheck.base import entities
from veilcheck.base.digests import digest_of
from veilcheck.base.errors import InputError, ThresholdError, printable
from veilcheck.base.settings import NONE
from veilcheck.base.tables import read_metadata, write_csv
from veilcheck.release import guards
from veilcheck.release.bundle import mend_bundle, write_bundle
from veilcheck.release.card import Card
from veilcheck.release.columns import listed_columns, people_named, protected_columns, read_source
from veilcheck.release.draw import Consent, Draw
from veilcheck.release.findings import Findings
from veilcheck.release.folder import Folder
from veilcheck.release.gates import Gates
from veilcheck.release.hits import HitSearch, as_summary, rows_by_column
from veilcheck.release.measure import Sample, final_groups, published_rows
from veilcheck.release.notice import notice
from veilcheck.release.pilot import run_pilot
from veilcheck.release.plan import ReleasePlan
from veilcheck.release.repair import repair
from veilcheck.release.withholding import Withholding
from veilcheck.sanitize.result import Counts, Totals
from veilcheck.study.settings import Study

_MEASURES_VERSION = 3
"""Raise it when a measure gets stronger, so that a resumed release does not pass on its stored figures."""

Say = Callable[[str], None]


def release(study: Study, consent: Consent, *, say: Say, dry_run: bool = False) -> Path | None:
    """Carry out the study's release, and return the bundle. A dry run stops before the ledger entry."""
    plan = ReleasePlan.of(study)
    guards.check_settings(plan)
    return _Release(plan, say).run(consent, dry_run)


class _Release:
    def __init__(self, plan: ReleasePlan, say: Say) -> None:
        self._plan, self._say = plan, say
        self._gates, self._folder = Gates(plan), Folder(plan.study.folder, plan.settings.name)
        self._documents = documents = read_source(plan)
        if not any(map(str.strip, documents["text"])):
            raise InputError(f"datasets.{plan.settings.dataset} has no text to release. Check its `text` column.")
        self._listed = listed_columns(plan, documents)
        self._listed_hits = HitSearch(plan, documents).hits(documents["id"].tolist(), self._listed, protected=False)
        self._people = people_named(self._listed, documents)
        entities.unload()
        self._groups = final_groups(plan, [threshold.metric for threshold in self._gates.thresholds])

    def run(self, consent: Consent, dry_run: bool) -> Path | None:
        plan, folder, say = self._plan, self._folder, self._say
        with folder.locked():
            draw = Draw(plan, folder, self._documents, self._listed, consent)
            weaknesses = self._announce(draw, consent)
            if dry_run:
                say("This was a dry run: no budget was spent, and nothing was sent.")
                return None
            if not draw.resumed:
                guards.check_ready(plan, self._groups)

            say("1/6 Writing the ledger entry")
            draw.record()
            say("2/6 The noise is already drawn" if folder.sanitized.exists() else "2/6 Sanitizing with secret noise")
            draw.sanitize(self._documents)
            entities.unload()
            withholding = Withholding(plan, folder, say)
            sanitized = withholding.usable(folder.read_sanitized())

            say("3/6 Trying the reconstructors" if plan.reconstructors else "3/6 There is no reconstructor to try")
            chosen = run_pilot(plan, folder, self._documents, sanitized, say) if plan.reconstructors else NONE
            say("4/6 No post-processing" if chosen == NONE else f"4/6 Repairing every row with {chosen}")
            repaired = folder.kept("repaired", chosen, lambda: repair(plan, folder, chosen, sanitized))

            say("5/6 Searching and measuring the text, and checking the thresholds")
            hits = self._search(sanitized, repaired)
            if plan.settings.withhold_hits:
                sanitized = withholding.without(sanitized, hits["original_id"])
                repaired = repaired[repaired["id"].isin(sanitized["id"])].reset_index(drop=True)
                hits = hits.iloc[:0]
            summary = self._measure(sanitized, repaired, chosen, hits)

            findings = Findings(plan, summary, chosen, self._gates.thresholds, hits, self._people)
            card = Card(
                plan=plan,
                guarantee=read_metadata(folder.sanitized)["guarantee_text"],
                weaknesses=weaknesses,
                spending=draw.spending,
                statuses=repaired["status"].value_counts().to_dict(),
                withheld=withholding.counts,
                mostly_unchanged=Totals().adding(Counts(**counts) for counts in sanitized["counts"]).mostly_unchanged,
                findings=findings,
            )
            draw.require_whole_ledger()
            self._write(sanitized, repaired, card)
            say("The card's verdict is {}: {}.".format(*findings.decision()))
            return folder.bundle

    def _announce(self, draw: Draw, consent: Consent) -> list[str]:
        """Say what will happen, and stop at what the user has not allowed. Returns the protection's weaknesses."""
        plan = self._plan
        kept = guards.kept_share(plan.preview)
        weaknesses = guards.weaknesses(plan, kept)
        for line in notice(plan, self._documents, draw, self._gates, kept):
            self._say(line)
        if weaknesses and not consent.allow_weak and not draw.resumed:
            lower = " or a lower release.max_token_epsilon" if plan.epsilon else ""
            raise InputError(f"{' '.join(weaknesses)} Choose a stronger mechanism{lower}, or pass --allow-weak.")
        if not consent.allow_column_hits and not self._folder.bundle.exists():
            guards.check_listed(plan, self._listed_hits, self._people)
        return weaknesses

    def _search(self, sanitized: pd.DataFrame, repaired: pd.DataFrame) -> pd.DataFrame:
        """The hits in these rows. Their list quotes the private values, so it lies beside the bundle."""
        ids, texts = sanitized[["id", "original_id"]], protected_columns(self._plan, repaired)
        in_text = HitSearch(self._plan, self._documents).hits(ids["original_id"].tolist(), texts, protected=True)
        hits = ids.merge(pd.concat([in_text, self._listed_hits]))
        write_csv(hits, self._folder.hits)
        for column, kind, rows in rows_by_column(hits):
            self._say(f'    Rows whose "{printable(column)}" holds {kind}: {rows:,}, listed in {self._folder.hits}')
        return hits

    def _measure(
        self, sanitized: pd.DataFrame, repaired: pd.DataFrame, chosen: str, hits: pd.DataFrame
    ) -> pd.DataFrame:
        """The summary, if it crosses no threshold."""
        plan, folder, documents = self._plan, self._folder, self._documents

        def measure() -> pd.DataFrame:
            sample = Sample(plan, documents, sanitized)
            own = {} if chosen == NONE else {chosen: repaired}
            return sample.measure(self._groups, own | sample.bayes_attack(repaired), folder.cache)

        known = [digest_of([key, documents[key].tolist()]) for key in plan.dataset.known_keys]
        inputs = [_MEASURES_VERSION, chosen, self._groups, digest_of(sanitized["id"].tolist()), *known]
        summary, counted = folder.kept("measured", inputs, measure), as_summary(plan, hits, len(sanitized))
        write_csv(pd.concat([summary, counted]), folder.measured)
        if failures := self._gates.failures(pd.concat([published_rows(plan, summary, chosen), counted])):
            outcome = f"Do not publish {folder.bundle}." if folder.bundle.exists() else "No bundle was written."
            lines = ["The release crosses the study's thresholds:", *(f"  {failure}" for failure in failures)]
            raise ThresholdError("\n".join([*lines, f"{outcome} The figures are in {folder.measured}."]))
        return summary

    def _write(self, sanitized: pd.DataFrame, repaired: pd.DataFrame, card: Card) -> None:
        bundle = self._folder.bundle
        listed = self._listed.set_axis(self._documents["id"]).loc[sanitized["original_id"]].reset_index(drop=True)
        data = pd.concat([repaired["id"], protected_columns(self._plan, repaired), repaired["status"], listed], axis=1)
        metadata = {"release": self._plan.settings.name, "guarantee_text": card.guarantee}
        if not bundle.exists():
            self._say("6/6 Writing the bundle")
            write_bundle(bundle, data, metadata, str(card))
        elif rebuilt := mend_bundle(bundle, data, metadata, str(card)):
            self._say(f"6/6 Rebuilding what was missing or cut in the bundle: {', '.join(rebuilt)}")
        else:
            self._say("6/6 The bundle is already written")
