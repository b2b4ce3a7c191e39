"""The parts of the data card that rest on measurements: the verdict, the figures, and what could not be measured."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from veilcheck.release.hits import KINDS, kinds_sought, rows_by_column
from veilcheck.release.markdown import bullets, escape, interval
from veilcheck.release.measure import BAYES_ATTACK, headline, published_rows
from veilcheck.release.plan import Plan
from veilcheck.score.corpus.catalog import HIT_COUNT, ORIGINAL, STRONGEST_F1
from veilcheck.score.corpus.groups import METRICS
from veilcheck.score.definitions import Flag
from veilcheck.score.row import Row
from veilcheck.score.verdict import Decision, Verdict
from veilcheck.study.selector import spell
from veilcheck.study.settings import Threshold

_SHOWN = (
    "attack_strongest_f1", "attack_majority_f1", "identifier_survival", "identifier_word_survival",
    "known_identifier_survival", "sensitive_term_survival", "content_recovery", "token_recovery", "linked_share",
    "indistinguishability", "semantic_similarity", "utility_f1", "utility_majority_f1", "perplexity_median",
)  # fmt: skip
_LINKERS = {"full": "by one who holds all of it", "fragment": "by one who holds ten words of it"}
"""Methods of linking that stand for different adversaries, and so get a row each."""
_WITHOUT = {
    STRONGEST_F1: "No authorship attack was run, for want of authors to learn from. One might still succeed.",
    "known_identifier_survival": "No list of identifiers was given, so names were sought only by a model, in a sample.",
    "sensitive_term_survival": "No list of sensitive terms was given, so nothing looked for conditions or secrets.",
    "utility_f1": "No classifier was trained on labels to show what the text is still good for.",
}
_MOST_LINKED = 0.5


@dataclass(frozen=True)
class Findings:
    """Of a release that has met its `thresholds`. `hits` are those of the published rows."""

    plan: Plan
    summary: pd.DataFrame
    chosen: str
    thresholds: Sequence[Threshold]
    hits: pd.DataFrame
    people_named: Sequence[str]

    def decision(self) -> Decision:
        linked = self._linked()
        leaks = ["some rows hold what was searched for"] * (len(self.hits) > 0)
        leaks += ["a listed column seems to name people"] * bool(self.people_named)
        if any(row and row.exceeds(_MOST_LINKED) for row in linked.values()):
            leaks.append("most rows can be linked to their originals")
        if leaks:
            return Decision(Verdict.LEAKS, "; ".join(leaks))
        if doubt := self._doubt(linked["full"]):
            return Decision(Verdict.CANNOT_TELL, doubt)
        return Decision(Verdict.NO_LEAK_FOUND, "the attacks that were tried stayed within the publisher's limits")

    def verdict(self) -> Iterator[str]:
        verdict, reason = self.decision()
        yield "## Verdict"
        yield f"**`{verdict}`**: {reason}."
        yield bullets([self._limits(), *self._linking(self._linked()), *self._searched()])

    def _linked(self) -> dict[str, Row | None]:
        return {method: self._published("linked_share", method) for method in _LINKERS}

    def _doubt(self, linked: Row | None) -> str:
        definitions = self.plan.study.score.definitions
        gated = [threshold.metric for threshold in self.thresholds]
        if not any(metric == HIT_COUNT or definitions[metric].about == "privacy" for metric in gated):
            return "the publisher set no limit on what may leak, so judge the figures yourself"
        if linked is None or linked.void or linked.high > _MOST_LINKED:
            return "nothing shows that most rows cannot be linked to their originals"
        return ""

    def _limits(self) -> str:
        limits = []
        for threshold in self.thresholds:
            bounds = (("at least", threshold.min), ("at most", threshold.max))
            spelled = " and ".join(f"{word} {bound:g}" for word, bound in bounds if bound is not None)
            where = f" ({escape(spell(threshold.where))})" if threshold.where else ""
            limits.append(f"{escape(threshold.metric)}{where} {spelled}")
        return f"**The publisher's limits**, which hold: {'; '.join(limits)}." if limits else "**No limits** were set."

    def _linking(self, linked: dict[str, Row | None]) -> Iterator[str]:
        shares = [f"{row.value:.0%} {_LINKERS[method]}" for method, row in linked.items() if row and not row.void]
        yield (
            f"**Linking.** Of {linked['full'].n:,} rows, these were found from their original: {', and '.join(shares)}."
            if shares and linked["full"]
            else "**Linking** could not be measured. Whoever holds an original may find its row."
        )

    def _searched(self) -> Iterator[str]:
        sought = ", ".join(KINDS[kind] for kind in kinds_sought(self.plan))
        found = [f"{rows:,} whose {escape(column)} holds {kind}" for column, kind, rows in rows_by_column(self.hits)]
        yield f"**Every row and column was searched** for: {sought}. Rows with a hit: {'; '.join(found) or 'none'}."
        yield from map(escape, self.people_named)

    def figures(self) -> Iterator[str]:
        yield "## Measured attacks"
        yield (
            "These attackers did this well on a random sample of the published rows. A better one, or one who knows "
            "more, may do better."
        )
        rows = ["| Measure | Published text (95% interval) | Original text | Documents |", "|---|---|---|---|"]
        flags: set[Flag] = set()
        for title, row, original in self._measures():
            raised = [flag for flag in row.flags if flag.voids or flag.understates]
            flags.update(raised)
            notes = ["by a Bayes attacker who has read the other originals"] * (row["reconstructor"] == BAYES_ATTACK)
            notes += ["by a classifier that learnt from a sample only"] * row.flagged("trained_on_sample")
            notes += ["**too few documents for an interval**"] * (row.void and row.known and not raised)
            value = ", ".join([interval(row), *notes, *(f"**{flag.name}**" for flag in raised)])
            before = f"{original.value:.3f}" if original and original.known else ""
            rows.append(f"| {escape(title)} | {value} | {before} | {row.n:,} |")
        yield "\n".join(rows)
        for flag in sorted(flags):
            yield f"**{flag.name}**: {flag.meaning} Such a figure is no evidence of privacy."

    def gaps(self) -> Iterator[str]:
        yield "## What could not be measured"
        measured = set(self.summary["metric"])
        gaps = [reason for metric, reason in _WITHOUT.items() if metric not in measured]
        gaps += [f"{escape(title)}: the figure above shows nothing." for title, row, _ in self._measures() if row.void]
        gaps.append("What a reader can infer about a person from what is left, or from other sources.")
        yield bullets(gaps)

    def _measures(self) -> Iterator[tuple[str, Row, Row | None]]:
        """Each line's title, its figure, and the original text's."""
        definitions = self.plan.study.score.definitions
        for metric in (*_SHOWN, *(name for name in definitions if name not in METRICS)):
            for method in _LINKERS if metric == "linked_share" else [""]:
                summary = self._of(method)
                original = headline(summary[summary["stage"] == ORIGINAL], metric, definitions[metric])
                if row := self._published(metric, method) or original:
                    yield ", ".join(filter(None, (definitions[metric].title, _LINKERS.get(method)))), row, original

    def _published(self, metric: str, method: str) -> Row | None:
        rows = published_rows(self.plan, self._of(method), self.chosen)
        return headline(rows, metric, self.plan.study.score.definitions[metric])

    def _of(self, method: str) -> pd.DataFrame:
        return self.summary[self.summary["method"] == method] if method else self.summary
