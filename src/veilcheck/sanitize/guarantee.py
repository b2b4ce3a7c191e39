"""What a sanitizer promises, as data and in plain words."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from veilcheck.base.settings import NONE


@dataclass(frozen=True)
class Guarantee:
    mechanism: str
    notion: str | None = None
    """None for a baseline, which promises nothing."""
    metric: str | None = None
    budget: str = NONE
    epsilon: float | None = None
    """As it was given; `budget` says what it is spent on."""
    document_epsilon: float | None = None
    """B. It is None under `unbounded`, and under `bounded` until the mean length is known."""
    max_token_epsilon: float | None = None
    coverage: str = NONE
    exempt: tuple[str, ...] = ()
    """What is not protected, as sentences."""
    redacted: bool = False
    seeded: bool = False
    vocabulary: int | None = None
    """The number of words in the table."""
    tokens: int | None = None
    """With `uncovered`, set on the guarantee of a result."""
    uncovered: int | None = None

    def as_dict(self) -> dict[str, Any]:
        return {**asdict(self), "exempt": list(self.exempt)}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        known = {field.name: data[field.name] for field in fields(cls) if field.name in data}
        return cls(**{**known, "exempt": tuple(data.get("exempt", ()))})

    def __str__(self) -> str:
        if self.notion is None:
            return f"{self.mechanism} is a baseline, and gives no privacy guarantee."
        sentences = [f"{self.mechanism} gives {self.notion}. The distance between two words is {self.metric}."]
        sentences += self._spending()
        if self.redacted:
            sentences.append(
                "Names, addresses and numbers were redacted first. That step reads the context, so the guarantee holds "
                "for the redacted text and not for the original."
            )
        sentences += self.exempt
        if self.tokens and self.uncovered is not None:
            share = f" ({self.uncovered / self.tokens:.1%})" if self.uncovered else ""
            sentences.append(f"{self.uncovered:,} of {self.tokens:,} tokens{share} lie outside the guarantee.")
        sentences.append(
            "The length of each document is revealed. ε does not compare between mechanisms or vector tables. "
            "The proof is for real numbers, and not for floating-point ones."
        )
        if self.seeded:
            sentences.append(
                "The noise is seeded: reproducible, and not for release. Whoever has the seed can undo it."
            )
        return " ".join(sentences)

    def _spending(self) -> list[str]:
        cap = self.max_token_epsilon
        if self.budget == "unbounded":
            return [
                f"Each token gets ε = {min(self.epsilon or 0, cap or float('inf')):g}. The loss between two documents "
                "of one length is at most that times the sum of their word distances, so it grows with the length."
            ]
        if self.document_epsilon is None:
            budget = f"B = ⌊{self.epsilon:g} × the mean length of the first texts⌋"
        else:
            budget = f"B = {self.document_epsilon:.12g}"
        sentences = [
            f"Each document gets {budget}, shared evenly by its tokens{f', up to {cap:g} each' if cap else ''}.",
            "The loss between two documents of one length is at most B times their mean word distance, and not B.",
        ]
        if self.budget == "bounded":
            sentences.append(f"B comes from ε = {self.epsilon:g} and the corpus's mean length, which it reveals.")
        return sentences
