"""A finding holds rows of the summaries, never numbers, so each figure that it states brings its flags along."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from veilcheck.report import wording
from veilcheck.report.summary import flags_of
from veilcheck.score.probe.recommend import Choice
from veilcheck.score.row import Row


@dataclass(frozen=True)
class Bar:
    """A rate to draw under a finding. A `reference` is there for scale."""

    label: str
    row: Row
    reference: bool = False


@dataclass(frozen=True)
class Finding:
    topic: str
    claim: str
    evidence: Sequence[str | Row]
    bars: Sequence[Bar] = ()
    bars_title: str = ""
    choices: Sequence[Choice] = ()

    @property
    def quoted(self) -> list[Row]:
        return [part for part in self.evidence if isinstance(part, Row)]

    @cached_property
    def footnotes(self) -> wording.Footnotes:
        drawn = [bar.row for bar in self.bars] + [choice.row for choice in self.choices]
        return wording.Footnotes(self.quoted + drawn, letter_harmless=False)

    @property
    def void(self) -> bool:
        return any(row.void for row in self.quoted)

    def __str__(self) -> str:
        evidence = "".join(part if isinstance(part, str) else _stated(part) for part in self.evidence)
        flags = ", ".join(flag.name for flag in flags_of(self.quoted + [choice.row for choice in self.choices]))
        return " ".join(filter(None, (self.claim, evidence.strip(), flags and f"[flags: {flags}]")))


@dataclass(frozen=True)
class Subject:
    """The findings on one dataset, or on one setup of the probe."""

    title: str
    findings: Sequence[Finding]


def bars(*labelled: tuple[str, Row | None], references: Sequence[tuple[str, Row | None]] = ()) -> list[Bar]:
    return [Bar(label, row) for label, row in labelled if row] + [
        Bar(label, row, reference=True) for label, row in references if row
    ]


def clause(*parts: str | Row | None) -> list[str | Row]:
    """The parts of a clause, or nothing if the summaries lack one of its figures."""
    return [] if None in parts else [part for part in parts if part is not None]


def _stated(row: Row) -> str:
    notes = [wording.interval(row), *(flag.name for flag in row.flags if flag.voids)]
    return wording.figure(row) + (f" ({'; '.join(filter(None, notes))})" if any(notes) else "")
