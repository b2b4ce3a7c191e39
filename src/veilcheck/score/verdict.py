"""What a figure may be taken to show. Thresholds, the report, the terminal and the data card all ask `decide`."""

from collections.abc import Sequence
from enum import StrEnum
from math import isfinite
from typing import NamedTuple

from veilcheck.base.statistics import Estimate
from veilcheck.score.definitions import Flag


class Verdict(StrEnum):
    LEAKS = "leaks"
    NO_LEAK_FOUND = "no_leak_found"
    CANNOT_TELL = "cannot_tell"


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
