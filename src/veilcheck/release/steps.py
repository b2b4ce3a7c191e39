"""A release from start to end. Each step keeps its result, so running again resumes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

import pandas as pd

from veilcheck.base import tagger
from veilcheck.base.errors import InputError, ThresholdError, printable
from veilcheck.base.files import private_folder, write_text
from veilcheck.base.settings import NONE
from veilcheck.base.tables import write_csv
from veilcheck.release import guards
from veilcheck.release.bundle import Bundle
from veilcheck.release.card import Card
from veilcheck.release.columns import listed_columns, names_authors, people_named, protected_columns, read_source
from veilcheck.release.draw import Consent, Draw
from veilcheck.release.findings import Findings
from veilcheck.release.folder import Folder
from veilcheck.release.hits import HitSearch, as_leaks, as_summary, kinds_sought, rows_by_column
from veilcheck.release.leaks import in_columns, release_leaks
from veilcheck.release.measure import Measured, Sample, final_groups, known_to_measures, measured_from, published_rows
from veilcheck.release.notice import notice
from veilcheck.release.pilot import run_pilot
from veilcheck.release.plan import ReleasePlan
from veilcheck.release.refusal import refusal, require_thresholds
from veilcheck.release.repair import repair
from veilcheck.release.synthetic import SyntheticRelease
from veilcheck.release.withholding import Withholding
from veilcheck.report.left import what_is_left
from veilcheck.sanitize.result import Counts, Totals
from veilcheck.study.settings import Study
from veilcheck.verdict.findings import Verdict

Say = Callable[[str], None]


def release(study: Study, consent: Consent, *, say: Say, dry_run: bool = False) -> Path | None:
    """Carry out the study's release, and return the bundle. A dry run stops before the ledger entry."""
    plan = ReleasePlan.of(study)
    guards.check_settings(plan)
    kind = SyntheticRelease if plan.mechanism.synthesizes else _Release
    return kind(plan, consent, say).run(dry_run)


class _Release:
    def __init__(self, plan: ReleasePlan, consent: Consent, say: Say) -> None:
        self._plan, self._consent, self._say = plan, consent, say
        self._thresholds, self._skipped = guards.thresholds_for(plan, kinds_sought(plan))
        self._folder = Folder(plan.study.folder, plan.settings.name)
        self._documents = documents = read_source(plan)
        if not any(map(str.strip, documents["text"])):
            raise InputError(f"datasets.{plan.settings.dataset} has no text to release. Check its `text` column.")
        self._listed = listed_columns(plan, documents)
        self._listed_hits = HitSearch(plan, documents).hits(documents["id"].tolist(), self._listed, protected=False)
        self._named, self._people = people_named(plan, self._listed, documents)
        self._lists_authors = any(names_authors(values, documents) for _, values in self._listed.items())
        tagger.unload()
        self._groups = final_groups(plan, [threshold.metric for threshold in self._thresholds])

    def run(self, dry_run: bool) -> Path | None:
        folder, say = self._folder, self._say
        with folder.locked():
            draw = Draw(self._plan, folder, self._documents, self._listed, self._consent)
            self._plan = plan = draw.plan  # With the word table that the draw was begun with.
            weaknesses = self._announce(draw)
            if dry_run:
                say("This was a dry run: no budget was spent, and nothing was sent.")
                return None
            if not draw.resumed:
                guards.check_ready(plan, self._groups)

            say("1/6 Writing the ledger entry")
            draw.record()
            bundle = Bundle(folder, say)
            try:
                with tagger.remembering(folder.tags, keyed=draw.key.hash):
                    self._make(draw, bundle, weaknesses)
            finally:
                folder.forget_cache()
                bundle.tell_where_it_went()
            return folder.bundle

    def _make(self, draw: Draw, bundle: Bundle, weaknesses: list[str]) -> None:
        plan, folder, say = self._plan, self._folder, self._say
        if not draw.is_due:
            say("2/6 The noise is already drawn" if plan.has_guarantee else "2/6 The text is already sanitized")
        elif folder.sanitized.exists():
            say("2/6 Sanitizing again, since the rows or the lists have changed")
        else:
            say("2/6 Sanitizing with secret noise" if plan.has_guarantee else "2/6 Sanitizing")
        draw.sanitize(self._documents)
        revisions = folder.drawn_with().get("revisions", 0)
        tagger.unload()
        withholding = Withholding(plan, folder, say)
        sanitized = withholding.usable(folder.read_sanitized())
        known = draw.key.hash(known_to_measures(plan, self._documents))

        say("3/6 Trying the reconstructors" if plan.reconstructors else "3/6 There is no reconstructor to try")
        chosen = run_pilot(plan, folder, self._documents, sanitized, known, say) if plan.reconstructors else NONE
        say("4/6 No post-processing" if chosen == NONE else f"4/6 Repairing every row with {chosen}")
        made_from = [chosen, revisions] if revisions else chosen
        repaired = folder.kept("repaired", made_from, lambda: repair(plan, folder, chosen, sanitized))

        say("5/6 Searching and measuring the text, and checking the thresholds")
        inputs = draw.key.hash(
            measured_from(plan, self._documents, self._groups, repaired[["id", "text", "status"]], chosen)
        )
        folder.forget_findings()
        if is_new := not folder.has_kept("measured", inputs):
            bundle.set_aside()  # It comes back if its card turns out the same. A failure before then leaves it there.
        hits = self._search(sanitized, repaired)
        if plan.settings.withhold_hits:
            sanitized = withholding.without(sanitized, hits["original_id"])
            repaired = repaired[repaired["id"].isin(sanitized["id"])].reset_index(drop=True)
            hits = hits.iloc[:0]
        bundle.require_same_data(self._data(sanitized, repaired), is_revised=is_new and revisions > 0)
        measure = cache(lambda: self._measure(sanitized, repaired, chosen))
        found = folder.kept("found", inputs, lambda: measure().leaks)
        summary = folder.kept("measured", inputs, lambda: measure().summary)
        leaks = self._list_leaks(
            chosen, found, as_leaks(hits), self._named[self._named["id"].isin(sanitized["original_id"])]
        )
        self._check_thresholds(summary, as_summary(plan, hits, len(sanitized)), chosen, bundle)

        card = Card(
            plan=plan,
            guarantee=folder.drawn_with()["guarantee_text"],
            weaknesses=weaknesses,
            spending=draw.spending,
            statuses=repaired["status"].value_counts().to_dict(),
            withheld=withholding.counts,
            mostly_unchanged=Totals().adding(Counts(**counts) for counts in sanitized["counts"]).mostly_unchanged,
            revisions=revisions,
            findings=Findings(plan, summary, chosen, self._thresholds, hits, leaks, self._people, self._lists_authors),
        )
        draw.require_whole_ledger()
        self._write(bundle, self._data(sanitized, repaired), self._check_verdict(card, bundle))
        say("\n".join(card.findings.announcement()))

    def _announce(self, draw: Draw) -> list[str]:
        """Say what will happen, and stop at what the user has not allowed. Returns the protection's weaknesses."""
        plan, consent = self._plan, self._consent
        kept = guards.kept_share(plan.preview)
        weaknesses = guards.weaknesses(plan, kept)
        for line in notice(plan, self._documents, draw, self._thresholds, self._skipped, kept, consent.allow_leaks):
            self._say(line)
        if weaknesses and not consent.allow_weak and not draw.resumed:
            lower = " or a lower release.max_token_epsilon" if plan.epsilon else ""
            raise InputError(f"{' '.join(weaknesses)} Choose a stronger mechanism{lower}, or pass --allow-weak.")
        if not self._folder.bundle.exists():
            self._check_listed()
        return weaknesses

    def _check_listed(self) -> None:
        if self._consent.allow_column_hits:
            return
        if reason := guards.listed_fault(self._plan, self._listed_hits, self._people):
            private_folder(self._folder.path)
            self._list_leaks(NONE, as_leaks(self._listed_hits), self._named)
            raise InputError(f"{reason} The values are in {self._folder.leaks}, and --show-secrets prints some.")

    def _list_leaks(self, chosen: str, *found: pd.DataFrame) -> pd.DataFrame:
        leaks = release_leaks(self._plan, chosen, *found)
        write_csv(leaks, self._folder.leaks)
        for line in what_is_left(leaks, self._folder.leaks, quoted=self._consent.show_secrets):
            self._say(f"    {line}")
        return leaks

    def _search(self, sanitized: pd.DataFrame, repaired: pd.DataFrame) -> pd.DataFrame:
        """The hits in these rows. Their list quotes the private values, so it lies beside the bundle."""
        ids, texts = sanitized[["id", "original_id"]], protected_columns(self._plan, repaired)
        in_text = HitSearch(self._plan, self._documents).hits(ids["original_id"].tolist(), texts, protected=True)
        hits = ids.merge(pd.concat([in_text, self._listed_hits]))
        write_csv(hits[["id", "original_id", "column", "kind", "value"]].drop_duplicates(), self._folder.hits)
        for column, kind, rows in rows_by_column(hits):
            self._say(f'    Rows whose "{printable(column)}" holds {kind}: {rows:,}, listed in {self._folder.hits}')
        return hits

    def _measure(self, sanitized: pd.DataFrame, repaired: pd.DataFrame, chosen: str) -> Measured:
        sample = Sample(self._plan, self._documents, sanitized)
        own = {} if chosen == NONE else {chosen: repaired}
        summary, leaks = sample.measure(self._groups, own | sample.bayes_attack(repaired), self._folder)
        return Measured(summary, in_columns(self._plan, leaks[leaks["reconstructor"] == chosen], repaired, sanitized))

    def _check_thresholds(self, summary: pd.DataFrame, counted: pd.DataFrame, chosen: str, bundle: Bundle) -> None:
        write_csv(pd.concat([summary, counted]), self._folder.measured)
        published = pd.concat([published_rows(self._plan, summary, chosen), counted])
        require_thresholds(self._thresholds, published, self._folder, bundle)

    def _check_verdict(self, card: Card, bundle: Bundle) -> Card:
        """The card to publish, if its verdict or the user allows a bundle."""
        if card.findings.conclusion.verdict is Verdict.NO_LEAK_FOUND:
            return card
        allowed = replace(card, allows_leaks=True)
        if self._consent.allow_leaks:
            return allowed
        if not (has_bundle := bundle.keep_if_whole(str(allowed))):
            write_text(self._folder.refused_card, str(card))
        raise ThresholdError(refusal(card.findings, self._folder, has_bundle=has_bundle))

    def _data(self, sanitized: pd.DataFrame, repaired: pd.DataFrame) -> pd.DataFrame:
        listed = self._listed.set_axis(self._documents["id"]).loc[sanitized["original_id"]].reset_index(drop=True)
        return pd.concat([repaired["id"], protected_columns(self._plan, repaired), repaired["status"], listed], axis=1)

    def _write(self, bundle: Bundle, data: pd.DataFrame, card: Card) -> None:
        metadata, text = {"release": self._plan.settings.name, "guarantee_text": card.guarantee}, str(card)
        if not bundle.keep_if_mendable(text):
            self._check_listed()
        bundle.publish(data, metadata, text, "6/6")
