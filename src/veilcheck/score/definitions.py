"""What a metric or a flag of either summary means."""

from dataclasses import dataclass
from typing import Literal

from veilcheck.base.statistics import Bounds

Better = Literal["higher", "lower"] | None
About = Literal["privacy", "utility", "tradeoff", "context"]
RATE = (0.0, 1.0)


@dataclass(frozen=True)
class Definition:
    """`better` is the publisher's view, `about` the question that it answers, and `bounds` the range of one value."""

    title: str
    better: Better = None
    about: About = "context"
    bounds: Bounds = None


@dataclass(frozen=True, order=True)
class Flag:
    """A figure whose flag `voids` is no evidence of privacy, however good its value looks.

    One whose flag `understates` is true as far as it goes, but cannot show that a limit holds.
    """

    name: str
    meaning: str
    voids: bool = False
    understates: bool = False


def by_name(*flags: Flag) -> dict[str, Flag]:
    return {flag.name: flag for flag in flags}
