"""Which attacks on a protected text count, and what each is measured against."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from veilcheck.base.settings import NONE
from veilcheck.report.summary import CorpusSummary
from veilcheck.report.verdicts.figure import Attack, Figure, Measure, understated
from veilcheck.score.corpus.catalog import (
    FEWER_ATTACKS,
    FINDER_BLIND,
    LAW_UNKNOWN,
    ORIGINAL,
    STRONGEST_F1,
    is_part,
    sample_size,
)
from veilcheck.score.row import Key, Row, widest, worst_cases
from veilcheck.score.verdict import Chance

LINKED = Measure("Linked", "linking", "texts linked", ("linked_share",))
AUTHOR = Measure("Author named", "authors", "authors named", (STRONGEST_F1,))
WORDS = Measure("Words recovered", "words", "words recovered", ("content_recovery",))
IDENTIFIERS = Measure(
    "Identifiers left",
    "identifiers",
    "identifiers left",
    ("identifier_survival", "known_identifier_survival", "identifier_word_survival"),
)
TERMS = Measure("Sensitive terms left", "terms", "sensitive terms left", ("sensitive_term_survival",), required=False)
MEASURES = (LINKED, AUTHOR, WORDS, IDENTIFIERS, TERMS)
_STAGE = ("stage", "reconstructor")
_USES = ("utility_f1", "semantic_similarity")
WEAKER_ATTACK = (FEWER_ATTACKS, LAW_UNKNOWN, "trained_on_sample", "static_only")
"""Flags which say that a known attack was not tried in full."""


class ProtectedText:
    """The rows on one text and on the reconstructions that anyone could make of it, beside the original's.

    `reconstructor` names the stage that is published.
    """

    def __init__(self, rows: Iterable[Row], originals: Iterable[Row], reconstructor: str = NONE) -> None:
        self._rows, self._originals = _values(rows), _values(originals)
        self._published = reconstructor

    @classmethod
    def of(cls, summary: CorpusSummary, dataset: str, setting: Key) -> "ProtectedText":
        rows = summary.rows(dataset=dataset, versus=NONE, **setting)
        return cls(rows, summary.rows(dataset=dataset, versus=NONE, stage=ORIGINAL))

    def figures(self) -> dict[Measure, Figure]:
        return {measure: self.figure(*measure.metrics) for measure in MEASURES}

    def figure(self, *metrics: str, method: str = "") -> Figure:
        attacks = [attack for metric in metrics for attack in self._attacks(metric, method)]
        return Figure([one for one in attacks if not _is_empty(one.row)] or attacks)

    def utility(self) -> Row | None:
        """How well the best classifier still finds the labels or, without labels, how much meaning is kept."""
        own = [row for row in self._rows if row["reconstructor"] == self._published]
        return next((row for metric in _USES if (row := _best(own, metric))), None)

    def original(self, *metrics: str) -> Row | None:
        return _best(self._originals, *metrics)

    def documents(self, row: Row) -> int:
        """A row counts a document once for each draw of the noise. The original has no draws."""
        originals = (one.n for one in widest(self._originals) if one["metric"] == row["metric"] and one.n)
        return int(min(row.n, sample_size(row["subset"]), max(originals, default=inf)))

    def chance(self, row: Row) -> Chance | None:
        if row["metric"] in LINKED.metrics:
            one = 1 / max(1, self.documents(row))
            return Chance(one, one)
        if row["metric"] in AUTHOR.metrics:
            guess = _nearest(self._originals, "attack_majority_f1", row)
            return Chance(guess.value, guess.value) if guess else None
        if row["metric"] in WORDS.metrics:
            floor = _nearest([*self._rows, *self._originals], "content_recovery_floor", row)
            return Chance(floor.value, floor.high) if floor else None
        return Chance(0, 0)

    def _attacks(self, metric: str, method: str) -> Iterator[Attack]:
        """Those on the text itself, and each on a reconstruction that did better or could not be scored."""
        rows = [row for row in self._rows if row["metric"] == metric and method in ("", row["method"])]
        whole = widest(rows)
        own = [row for row in whole if row["reconstructor"] == self._published]
        yield from map(self._attack, own)
        on_samples = worst_cases(row for row in rows if row["reconstructor"] == self._published)
        yield from (self._attack(row, 0) for row in on_samples if row not in own)
        reach = {row["reconstructor"]: sample_size(row["subset"]) for row in whole}
        for row in (row for row in whole if row not in own):
            size = sample_size(row["subset"])
            rivals = {self._published, *(name for name in reach if reach[name] > size)}
            same_documents = (one for one in rows if (one["subset"], one["method"]) == (row["subset"], row["method"]))
            best = max(
                (one.value for one in same_documents if one["reconstructor"] in rivals and one.known), default=-1
            )
            if row.void or row.value > best:
                yield self._attack(row, best if size < max(reach.values()) else None)

    def _attack(self, row: Row, to_beat: float | None = None) -> Attack:
        original = self.original(row["metric"])
        unprotected = original.low if original and not original.void else 0
        return Attack(understated(row, WEAKER_ATTACK), self.documents(row), self.chance(row), unprotected, to_beat)


def _is_empty(row: Row) -> bool:
    """Whether its documents have no identifier to count, by a finder that would have seen one."""
    return not (row.n or row.missing or row.flagged(FINDER_BLIND))


def _values(rows: Iterable[Row]) -> list[Row]:
    """No differences or breakdowns. What is counted by position is also counted by alignment."""
    return [row for row in rows if row["versus"] == NONE and not is_part(row["subset"]) and row["method"] != "position"]


def _best(rows: Sequence[Row], *metrics: str) -> Row | None:
    found = widest(row for row in rows if row["metric"] in metrics)
    return max(found, key=lambda row: (not row.void, row.known, row.value), default=None)


def _nearest(rows: Sequence[Row], metric: str, to: Row) -> Row | None:
    """The metric's row for the same stage and documents, or else for as many documents as there are."""
    return max(
        (row for row in rows if row["metric"] == metric and not row.void),
        key=lambda row: (row["subset"] == to["subset"], row.at(_STAGE) == to.at(_STAGE), sample_size(row["subset"])),
        default=None,
    )
