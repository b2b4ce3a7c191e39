"""What a figure may be taken to show. Thresholds, the report, the terminal and the data card all ask `decide`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from math import isfinite
from typing import NamedTuple

from veilcheck.base.statistics import LARGELY_UNSCORED, Estimate
from veilcheck.score.definitions import Flag

MARGIN = 0.05
"""To find no leak, a sample must rule out more than chance plus this share of the way from there to 100%."""
UNMEASURED, FLAGGED, TOO_FEW, BLIND = "not measured", "flagged", "too few to tell", "not shown to work"
"""Why `against_chance` cannot tell."""


class Verdict(StrEnum):
    LEAKS = "leaks"
    NO_LEAK_FOUND = "no_leak_found"
    CANNOT_TELL = "cannot_tell"

    @property
    def words(self) -> str:
        return self.replace("_", " ").capitalize()


class Decision(NamedTuple):
    verdict: Verdict
    reason: str = ""


def decide(
    figure: Estimate | None, flags: Sequence[Flag] = (), *, least: float | None = None, most: float | None = None
) -> Decision:
    """A sound figure leaks if its whole interval is beyond a limit, and shows no leak if all of it is within both.

    Anything else cannot tell. Without a limit, the only question is whether the figure is sound.
    """
    if figure is None:
        return Decision(Verdict.CANNOT_TELL, "The summary has no such row.")
    if most is not None and figure.low == figure.high > most:  # What went unscored can only add to an exact count.
        flags = [flag for flag in flags if flag.name != LARGELY_UNSCORED]
    doubts = [f"It is flagged {flag.name}. {flag.meaning}" for flag in flags if flag.voids]
    if not all(map(isfinite, (figure.value, figure.low, figure.high))):
        return Decision(Verdict.CANNOT_TELL, " ".join([*doubts, "It has no interval, since too little was scored."]))
    measured = f"{figure.value:.3g}, with an interval of {figure.low:.3g} to {figure.high:.3g} over {figure.n},"
    if figure.low == figure.high:
        measured = f"{figure.value:g}, over {figure.n},"
    crossed: dict[str, bool] = {}  # Each limit that the interval reaches beyond, and whether all of it does.
    if most is not None and figure.high > most:
        crossed[f"above the maximum of {most:g}"] = figure.low > most
    if least is not None and figure.low < least:
        crossed[f"below the minimum of {least:g}"] = figure.high < least
    verdict = Verdict.LEAKS if any(crossed.values()) and not doubts else Verdict.CANNOT_TELL
    if most is not None or least is not None:
        doubts += [f"It is flagged {flag.name}. {flag.meaning}" for flag in flags if flag.understates]
    doubts += [f"{measured} reaches {limit}." for limit in crossed]
    return Decision(verdict, " ".join(doubts)) if doubts else Decision(Verdict.NO_LEAK_FOUND)


class Chance(NamedTuple):
    """What an attack scores with nothing to go on, and the most that luck makes of it. At 0, one case is a leak."""

    value: float
    high: float


def against_chance(figure: Estimate, flags: Sequence[Flag], chance: Chance | None, unprotected: float) -> Decision:
    """Judge a share for which nobody set a limit. It leaks if it is clearly above chance.

    No leak is found only if it is clearly within `MARGIN` of chance, and the same attack gets beyond that on text
    with no protection, where it scores at least `unprotected`.
    """
    is_doubtful = any(flag.voids or flag.understates for flag in flags)
    if chance is None:
        return Decision(Verdict.CANNOT_TELL, FLAGGED if is_doubtful else BLIND)
    seen = replace(figure, low=figure.value, high=figure.value) if chance.high == 0 else figure
    if decide(seen, flags, most=chance.high).verdict is Verdict.LEAKS:
        return Decision(Verdict.LEAKS)
    limit = chance.value + MARGIN * (1 - chance.value)
    if decide(figure, flags, most=limit).verdict is not Verdict.NO_LEAK_FOUND:
        return Decision(Verdict.CANNOT_TELL, FLAGGED if is_doubtful else TOO_FEW)
    return Decision(Verdict.NO_LEAK_FOUND) if unprotected > limit else Decision(Verdict.CANNOT_TELL, BLIND)


def gravest(decisions: Iterable[Decision]) -> Decision:
    """One leak is a leak, and one doubt is a doubt. With nothing to go on, there is no telling."""
    order = (Verdict.LEAKS, Verdict.CANNOT_TELL, Verdict.NO_LEAK_FOUND)
    return min(decisions, key=lambda one: order.index(one.verdict), default=Decision(Verdict.CANNOT_TELL, UNMEASURED))
