"""A finding holds rows of the summaries, never numbers, so each figure that it states brings its flags along."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from veilcheck.report import wording
from veilcheck.report.summary import flags_of
from veilcheck.score.probe.recommend import Choice
from veilcheck.score.row import Row


@dataclass(frozen=True)
class Finding:
    """`bars` are labelled rates to draw under it, where the summaries have them. `references` are drawn for scale."""

    topic: str
    claim: str
    evidence: Sequence[str | Row]
    bars_title: str = ""
    bars: Sequence[tuple[str, Row | None]] = ()
    references: Sequence[tuple[str, Row | None]] = ()
    choices: Sequence[Choice] = ()

    @property
    def quoted(self) -> list[Row]:
        return [part for part in self.evidence if isinstance(part, Row)]

    @cached_property
    def footnotes(self) -> wording.Footnotes:
        drawn = [row for _, row in (*self.bars, *self.references) if row] + [choice.row for choice in self.choices]
        return wording.Footnotes(self.quoted + drawn, letter_harmless=False)

    @property
    def void(self) -> bool:
        return any(row.void for row in self.quoted)

    def __str__(self) -> str:
        evidence = "".join(part if isinstance(part, str) else _stated(part) for part in self.evidence)
        flags = ", ".join(flag.name for flag in flags_of(self.quoted + [choice.row for choice in self.choices]))
        return " ".join(filter(None, (self.claim, evidence.strip(), flags and f"[flags: {flags}]")))


Subject = tuple[str, list[Finding]]
"""The title of one dataset, or of one setup of the probe, and the findings on it."""


def clause(*parts: str | Row | None) -> list[str | Row]:
    """The parts of a clause, or nothing if the summaries lack one of its figures."""
    return [] if None in parts else [part for part in parts if part is not None]


def _stated(row: Row) -> str:
    notes = [wording.interval(row), *(flag.name for flag in row.flags if flag.voids)]
    return wording.figure(row) + (f" ({'; '.join(filter(None, notes))})" if any(notes) else "")
