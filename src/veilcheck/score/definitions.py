"""What a metric of either summary means."""

from dataclasses import dataclass
from typing import Literal

from veilcheck.base.statistics import Bounds

Better = Literal["higher", "lower"] | None
About = Literal["privacy", "utility", "tradeoff", "context"]
Question = Literal["words", "identifiers", "attributes", "authors", "linking", "secrets"]
RATE = (0.0, 1.0)
MARGIN = 0.05
"""To find no leak, a sample must rule out more than chance plus this share of the way from there to the top."""


@dataclass(frozen=True)
class Definition:
    """`better` is the publisher's view, `about` what kind of figure it is, and `bounds` the range of one value.

    A metric with a `question` counts for that question's verdict, and a higher value of it is a larger leak.
    `needs_pairs` says that it sets each text against the original that it came from.
    """

    title: str
    better: Better = None
    about: About = "context"
    bounds: Bounds = None
    question: Question | None = None
    needs_pairs: bool = True


def leak_share(title: str, question: Question, *, needs_pairs: bool = True) -> Definition:
    """A share between 0 and 1 that counts for a question."""
    return Definition(title, "lower", "privacy", RATE, question, needs_pairs)
