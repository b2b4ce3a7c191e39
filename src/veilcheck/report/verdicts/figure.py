"""The strongest of several attacks, and the verdict on them all."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from veilcheck.report import wording
from veilcheck.report.summary import flags_of
from veilcheck.score.definitions import Flag
from veilcheck.score.row import Row
from veilcheck.score.verdict import (
    BLIND,
    MARGIN,
    TOO_FEW,
    UNMEASURED,
    Chance,
    Decision,
    Verdict,
    against_chance,
    gravest,
)

VOID = "void"
_MOST = 0.5


class Measure(NamedTuple):
    """A column of a verdict table. One that is not `required` may be absent.

    A verdict says that "most" or "some" `phrase`, or names the `subject` that it cannot tell about.
    """

    title: str
    subject: str
    phrase: str
    metrics: Sequence[str]
    required: bool = True


@dataclass(frozen=True)
class Attack:
    """One row with its verdict. `count` is the documents or conversations behind it.

    One on a sample has the figure `to_beat` before it speaks for all documents, since a few can be high by luck.
    """

    row: Row
    count: int
    chance: Chance | None
    unprotected: float = 1.0
    to_beat: float | None = None

    @cached_property
    def decision(self) -> Decision:
        return against_chance(self.row, self.row.flags, self.chance, self.unprotected)

    @property
    def leaks(self) -> bool:
        return self.decision.verdict is Verdict.LEAKS

    @property
    def is_void(self) -> bool:
        return not self.leaks and (self.row.void or self.decision.reason == BLIND)

    @property
    def is_alarming(self) -> bool:
        return self.row.low > MARGIN + (self.chance.high if self.chance else _MOST)


@dataclass(frozen=True)
class Figure:
    """Every attack that counts for one measure of one setting."""

    attacks: Sequence[Attack]

    @property
    def decision(self) -> Decision:
        return gravest(attack.decision for attack in self.attacks)

    @property
    def strongest(self) -> Attack | None:
        """The highest that shows a leak, or else the highest."""
        whole = max((one for one in self.attacks if one.to_beat is None), key=_strength, default=None)
        if whole is None:
            return max(self.attacks, key=_strength, default=None)
        clearly_higher = (
            one
            for one in self.attacks
            if one.to_beat is not None
            and one.leaks
            and (not whole.leaks or one.row.low > max(one.to_beat, whole.row.value))
        )
        return max(clearly_higher, key=_strength, default=whole)

    @property
    def higher(self) -> Attack | None:
        """One that scored more than the number shown, but on a few documents, or alarmingly though it is void."""
        shown = self.strongest.row.value if self.strongest and not self.strongest.is_void else -1
        above = (one for one in self.attacks if one.row.value > shown and (not one.is_void or one.is_alarming))
        return max(above, key=lambda one: one.row.value, default=None)

    @property
    def doubts(self) -> list[Flag]:
        """The flags that keep the figure from being the whole truth. Beside a leak, only its own matter."""
        strongest = self.strongest
        rows = [strongest.row] if strongest and strongest.leaks else [one.row for one in self.attacks]
        return [flag for flag in flags_of(rows) if flag.voids or flag.understates]

    def __str__(self) -> str:
        """A bare number is one that can be relied on."""
        if (strongest := self.strongest) is None:
            return UNMEASURED
        row = strongest.row
        if strongest.is_void:
            return VOID
        if strongest.decision.reason == TOO_FEW and not self.higher:
            return f"up to {wording.quantity(row.high, row['metric'])}"
        is_least = self.doubts or self.higher or self.decision.verdict is Verdict.CANNOT_TELL
        if is_least and row.value == 0:
            return "none seen"
        return ("≥\N{NO-BREAK SPACE}" if is_least and row.value < 1 else "") + wording.figure(row)


def _strength(attack: Attack) -> tuple[bool, bool, float]:
    return attack.leaks, attack.row.known, attack.row.value


def understated(row: Row, names: Collection[str]) -> Row:
    """A threshold lets these flags pass, as its author has weighed them. A verdict that nobody set up may not."""
    return replace(row, flags=tuple(replace(one, understates=True) if one.name in names else one for one in row.flags))


def conclude(figures: Mapping[Measure, Figure]) -> Decision:
    """The verdict on a setting, with what leaks or why there is no telling."""
    figures = {measure: figure for measure, figure in figures.items() if measure.required or figure.attacks}
    verdict = gravest(figure.decision for figure in figures.values()).verdict
    deciding = {measure: figure for measure, figure in figures.items() if figure.decision.verdict is verdict}
    if verdict is Verdict.NO_LEAK_FOUND:
        return Decision(verdict, "no attack that was tried beats chance")
    if verdict is Verdict.LEAKS:
        return Decision(
            verdict, ", ".join(f"{_extent(figure)} {measure.phrase}" for measure, figure in deciding.items())
        )
    by_reason: dict[str, list[str]] = {}
    for measure, figure in deciding.items():
        by_reason.setdefault(figure.decision.reason, []).append(measure.subject)
    return Decision(
        verdict, "; ".join(f"{wording.listed(subjects)}: {reason}" for reason, subjects in by_reason.items())
    )


def _extent(figure: Figure) -> str:
    return "most" if figure.strongest and figure.strongest.row.value > _MOST else "some"
