"""What sanitizing gives back: texts, their guarantee, and counts of what was not protected."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from veilcheck.base.rewriter import Rewritten
from veilcheck.sanitize.guarantee import Guarantee


class Counts(NamedTuple):
    """Tokens of one input document."""

    tokens: int
    unknown: int
    """Those that the table lacks."""
    uncovered: int
    """Those that no guarantee covers."""
    unchanged: int


def largely_unknown(counts: Counts | Mapping[str, int]) -> bool:
    """Whether the table lacks most of a document, as in another language. It looks private because it is destroyed."""
    counts = counts if isinstance(counts, Counts) else Counts(**counts)
    return bool(2 * counts.unknown > counts.tokens)


class Totals(NamedTuple):
    """`tokens`, `unknown` and `uncovered` count tokens. The others count documents."""

    documents: int = 0
    tokens: int = 0
    unknown: int = 0
    uncovered: int = 0
    mostly_unchanged: int = 0
    largely_unknown: int = 0
    empty: int = 0

    def adding(self, documents: Iterable[Counts]) -> "Totals":
        rows = [
            (
                1,
                each.tokens,
                each.unknown,
                each.uncovered,
                2 * each.unchanged > each.tokens,
                largely_unknown(each),
                not each.tokens,
            )
            for each in documents
        ]
        return Totals(*map(sum, zip(self, *rows, strict=True)))

    def stamp(self, guarantee: Guarantee) -> Guarantee:
        """The guarantee, with the count of tokens that it does not cover."""
        return replace(guarantee, tokens=self.tokens, uncovered=self.uncovered)


def guarantee_record(guarantee: Guarantee, totals: Totals) -> dict[str, Any]:
    """What is saved beside sanitized text, as JSON data."""
    stamped = totals.stamp(guarantee)
    return {"guarantee": stamped.as_dict(), "guarantee_text": str(stamped), "totals": totals._asdict()}


@dataclass(frozen=True, repr=False)
class Sanitized(Rewritten):
    """Each list has one item an input text. Only `texts` and `tokens` are protected: counts depend on the input."""

    tokens: list[list[str]]
    counts: list[Counts]
    epsilons: list[float]
    """The ε of each of the document's tokens; NaN if there is no ε, or no token."""
    totals: Totals
    guarantee: Guarantee

    @property
    def failed(self) -> int:
        """How many texts had tokens, and came out with none. `statuses` says why."""
        return sum(1 for counts, tokens in zip(self.counts, self.tokens, strict=True) if counts.tokens and not tokens)

    def __repr__(self) -> str:
        return f"<Sanitized by {self.guarantee.mechanism}: {self.totals}>"
