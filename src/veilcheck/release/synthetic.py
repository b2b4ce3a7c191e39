"""The release of a synthetic corpus: one noisy summary, and any number of texts from it.

The bundle follows from that summary and public settings alone. So no row is withheld for what the corpus holds, and
the card has no figure. A proved mechanism's text is not even measured, unless the user set thresholds.
"""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd

from veilcheck.base import tagger
from veilcheck.base.digests import digest_of, file_hash
from veilcheck.base.errors import InputError, ThresholdError
from veilcheck.base.rewriter import Status
from veilcheck.base.settings import plain
from veilcheck.base.tables import write_csv
from veilcheck.base.tokens import tokens_of
from veilcheck.corpus.people import people_of
from veilcheck.release import guards
from veilcheck.release.bundle import Bundle
from veilcheck.release.columns import read_source
from veilcheck.release.draw import SCOPE, Consent, Draw
from veilcheck.release.folder import Folder
from veilcheck.release.measure import final_groups, groups_for, measure_unpaired, measured_from
from veilcheck.release.notice import about_thresholds
from veilcheck.release.plan import ReleasePlan
from veilcheck.release.refusal import require_thresholds
from veilcheck.release.synthetic_card import SyntheticCard
from veilcheck.report.left import what_is_left
from veilcheck.report.reasons import reasons
from veilcheck.sanitize.obscenities import clean_text
from veilcheck.score.corpus.catalog import ORIGINAL, SANITIZED
from veilcheck.verdict.findings import Conclusion, Verdict
from veilcheck.verdict.row import rows_of
from veilcheck.verdict.text import ProtectedText

_HELD_OUT = 0.1


class SyntheticRelease:
    def __init__(self, plan: ReleasePlan, consent: Consent, say: Callable[[str], None]) -> None:
        self._plan, self._consent, self._say = plan, consent, say
        self._thresholds, self._skipped = guards.thresholds_for(plan, [])
        guards.check_synthetic(plan, self._thresholds)
        self._folder = Folder(plan.study.folder, plan.settings.name)
        self._documents = read_source(plan)
        self._is_checked = bool(self._thresholds) or not plan.guarantee.proved
        groups = groups_for if plan.guarantee.proved else final_groups
        self._groups = groups(plan, [threshold.metric for threshold in self._thresholds])

    def run(self, dry_run: bool) -> Path | None:
        plan, folder = self._plan, self._folder
        with folder.locked():
            draw = Draw(plan, folder, self._documents, self._documents[[]], self._consent)
            for line in self._notice(draw):
                self._say(line)
            if draw.is_due:
                self._check_corpus(draw)
            if dry_run:
                self._say("This was a dry run: no budget was spent, and nothing was sent.")
                return None
            if not draw.resumed:
                guards.check_ready(plan, self._groups)
            self._say("1/5 Writing the ledger entry")
            draw.record()
            bundle = Bundle(folder, self._say)
            try:
                self._make(draw, bundle)
            finally:
                folder.forget_cache()
                bundle.tell_where_it_went()
            return folder.bundle

    def _notice(self, draw: Draw) -> Iterator[str]:
        plan, spending = self._plan, draw.spending
        yield (
            f"{'Resuming' if draw.resumed else 'Release'} {plan.settings.name}: {plan.mechanism.texts:,} new texts "
            f"from {len(self._documents):,} documents of {plan.settings.dataset}, through {plan.settings.mechanism}."
        )
        yield str(plan.guarantee)
        if spending.earlier or spending.repeated:
            yield f"With its copies and other releases, one text gets {spending.in_words()} in all."
        for name, llm in plan.mechanism_llms.items():
            sees = "may be shown the original text" if plan.mechanism.shows_llm_text else "gets only the noisy summary"
            yield f"The LLM {name} {sees}, {f'at {llm.destination}' if llm.leaves_machine else 'on this machine'}."
        yield from about_thresholds(self._thresholds, self._skipped)
        if self._is_checked and draw.is_due:
            yield f"About {self._held_out_share():.0%} of the corpus is held out, to check the texts against."

    def _check_corpus(self, draw: Draw) -> None:
        plan, used = self._plan, self._documents[~self._is_held_out(draw, self._held_out_share())]
        synthesizer = plan.synthesizer()
        synthesizer.check(used)
        faults = list(filter(None, [*guards.synthetic_weaknesses(plan), synthesizer.too_small(used)]))
        if faults and not self._consent.allow_weak and not draw.resumed:
            raise InputError(f"{' '.join(faults)} Nothing was spent. To release it all the same, pass --allow-weak.")

    def _held_out_share(self) -> float:
        return (self._plan.dataset.test_share or _HELD_OUT) if self._is_checked else 0.0

    def _is_held_out(self, draw: Draw, share: float) -> pd.Series:
        """A coin for each unit. Under a split of fixed size, one unit more could change which others are counted."""
        units = people_of(self._documents) if self._plan.mechanism.unit == "person" else self._documents["id"]
        return units.map(lambda unit: int(draw.key.hash(f"{draw.id} {unit}")[:8], 16) < share * 16**8).astype(bool)

    def _make(self, draw: Draw, bundle: Bundle) -> None:
        plan, folder, say = self._plan, self._folder, self._say
        say("2/5 Summarizing the corpus with secret noise" if draw.is_due else "2/5 The noise is already drawn")
        draw.commit(partial(self._summarize, draw))

        say("3/5 Writing the texts, which spends no budget")
        inputs = draw.key.hash(digest_of([plain(plan.writing_settings(), file_hash), plan.terms]))
        is_new = not folder.has_kept("written", inputs)
        data = folder.kept("written", inputs, self._write)
        if is_new:
            bundle.expect(data)
        bundle.require_same_data(data, is_revised=False)

        folder.forget_findings()
        say("4/5 Checking the texts against the corpus" if self._is_checked else "4/5 The guarantee needs no check")
        conclusion = self._check(draw, bundle, data) if self._is_checked else None
        card = SyntheticCard(plan, len(data), draw.spending, self._thresholds, conclusion, folder.was_measured)
        draw.require_whole_ledger()
        if conclusion and conclusion.verdict is not Verdict.NO_LEAK_FOUND and not self._consent.allow_leaks:
            has_bundle = bundle.keep_if_whole(str(card))
            lines = [f"The verdict is {conclusion.verdict}.", *(f"  {reason}" for reason in reasons(conclusion))]
            lines.append(f"{folder.bundle} was written with --allow-leaks." if has_bundle else "No bundle was written.")
            lines.append(f"Name in `protect` only what matters, or pass --allow-leaks, or {folder.begin_anew}.")
            raise ThresholdError("\n".join(lines))
        bundle.publish(data, {"release": plan.settings.name, "guarantee_text": str(plan.guarantee)}, str(card), "5/5")

    def _summarize(self, draw: Draw) -> tuple[pd.DataFrame, dict[str, Any]]:
        plan, share = self._plan, self._held_out_share()
        reader = plan.mechanism.llm if plan.mechanism.shows_llm_text else None
        with plan.open_llm(reader, self._folder.journal, SCOPE) as llm:
            summary = plan.synthesizer(llm).draw(self._documents[~self._is_held_out(draw, share)])
        return pd.DataFrame({"summary": [json.dumps(summary)]}), {"held_out": share}

    def _write(self) -> pd.DataFrame:
        plan = self._plan
        with plan.open_llm(plan.mechanism.llm, self._folder.journal, "write") as llm:
            texts = plan.synthesizer(llm).write(self._folder.read_summary())
        texts = texts[texts["status"] == Status.OK].reset_index(drop=True)
        if texts.empty:
            raise InputError(f"{plan.mechanism.kind} wrote no usable text. Try another `llm`, which spends no budget.")
        columns = ["id", "text", "label"] if texts["label"].notna().any() else ["id", "text"]
        return texts[columns].assign(text=texts["text"].map(clean_text))

    def _check(self, draw: Draw, bundle: Bundle, data: pd.DataFrame) -> Conclusion | None:
        """Raise if a threshold is crossed. A mechanism that is not proved gets a verdict too."""
        plan, folder = self._plan, self._folder
        inputs = draw.key.hash(measured_from(plan, self._documents, self._groups, data))
        if not folder.has_kept("measured", inputs):
            bundle.set_aside()
        is_held_out = self._is_held_out(draw, folder.drawn_with()["held_out"])
        corpus = self._documents.assign(split=is_held_out.map({True: "test", False: "train"}), tokens=tokens_of)
        measure = cache(lambda: measure_unpaired(plan, self._groups, corpus, data, folder))
        with tagger.remembering(folder.tags, keyed=draw.key.hash):
            leaks = folder.kept("found", inputs, lambda: measure().leaks)
            summary = folder.kept("measured", inputs, lambda: measure().summary)
        write_csv(leaks, folder.leaks)
        write_csv(summary, folder.measured)
        for line in what_is_left(leaks, folder.leaks, quoted=self._consent.show_secrets):
            self._say(f"    {line}")
        published, originals = (summary[summary["stage"] == stage] for stage in (SANITIZED, ORIGINAL))
        require_thresholds(self._thresholds, published, folder, bundle)
        if plan.guarantee.proved:
            return None
        text = ProtectedText(plan.key, rows_of(published), rows_of(originals), plan.study.score.definitions)
        return text.conclude(plan.study.protect)
