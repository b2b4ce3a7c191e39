"""What a sanitizer promises, as data and in plain words."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from statistics import NormalDist
from typing import Any, Self

from veilcheck.base.settings import NONE

CONTROL = "control"
"""In place of a budget: the cell in which a corpus mechanism is given no document."""
FLOATING_POINT = "The proof is for real numbers, and not for floating-point ones."


@dataclass(frozen=True)
class Guarantee:
    mechanism: str
    notion: str | None = None
    """None where nothing is promised."""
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
    whole_texts: bool = False
    """Whether this is a document mechanism's claim, which is about texts and not about words."""
    proved: bool = False
    """Whether such a claim is a built-in mechanism's, whose law the audit checks exactly."""
    draws: int | None = None
    """A public cap on the draws, which share the budget in place of the text's tokens."""
    cap_is_mean: bool = False
    """Whether `max_token_epsilon` is the default: what a text of the mean length gives each token."""
    unit: str | None = None
    """For a synthetic corpus: what `epsilon` and `delta` protect, a `document` or a `person`."""
    delta: float | None = None
    noise_scale: float | None = None
    """σ for each 1 of sensitivity, where all noise is known to be Gaussian."""

    @property
    def max_auc(self) -> float | None:
        """The highest AUC that a synthetic corpus's claim allows a test of whether a document was used."""
        if self.notion is None or self.epsilon is None or self.delta is None:
            return None
        # One document more changes a person, which is to remove one unit and add another.
        steps = 2 if self.unit == "person" else 1
        if self.noise_scale:
            return NormalDist().cdf(steps / self.noise_scale / math.sqrt(2))
        odds = math.exp(-self.epsilon)
        delta = self.delta if steps == 1 else min(1, self.delta + self.delta / max(odds, self.delta, 1e-300))
        return 1 - (1 - delta) ** 2 * odds**steps / (1 + odds**steps)

    def as_dict(self) -> dict[str, Any]:
        return {**asdict(self), "exempt": list(self.exempt)}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        known = {field.name: data[field.name] for field in fields(cls) if field.name in data}
        return cls(**{**known, "exempt": tuple(data.get("exempt", ()))})

    def __str__(self) -> str:
        if self.budget == CONTROL:
            return f"This is the control of {self.mechanism}, which was written with no private data."
        if self.notion is None:
            verb = "states" if self.whole_texts else "is a baseline, and gives"
            return f"{self.mechanism} {verb} no privacy guarantee."
        if self.whole_texts:
            sentences = [f"{self.mechanism} {'gives' if self.proved else 'claims'} {self.notion}."]
            sentences += self._document_spending()
            if self.proved and not self.unit:
                sentences.append("That is plain and not metric DP, so its ε does not compare with a word mechanism's.")
        else:
            sentences = [f"{self.mechanism} gives {self.notion}. The distance between two words is {self.metric}."]
            sentences += self._spending()
        if self.cap_is_mean:
            sentences.append("The cap is what a text of the mean length gives a token, so it reveals that mean.")
        if self.redacted:
            sentences.append(
                "Names, addresses and numbers were redacted first. That step reads the context, so the guarantee holds "
                "for the redacted text and not for the original."
            )
        sentences += self.exempt
        if not self.whole_texts:
            sentences += self._word_limits()
        if self.seeded:
            sentences.append(
                "The noise is seeded: reproducible, and not for release. Whoever has the seed can undo it."
            )
        return " ".join(sentences)

    def _word_limits(self) -> Iterator[str]:
        if self.tokens and self.uncovered is not None:
            share = f" ({self.uncovered / self.tokens:.1%})" if self.uncovered else ""
            yield f"{self.uncovered:,} of {self.tokens:,} tokens{share} lie outside the guarantee."
        yield (
            "The length of each document is revealed. ε does not compare between mechanisms or vector tables. "
            + FLOATING_POINT
        )

    def _document_spending(self) -> Iterator[str]:
        if self.unit and self.epsilon:
            unit = "all documents of one person" if self.unit == "person" else "one document"
            yield f"Adding or removing {unit} has ε = {self.epsilon:g} and δ = {self.delta:g}, for all texts together."
            if self.unit == "document":
                yield "The losses of a person's documents add up."
        elif self.budget == "document":
            yield f"Each document gets ε = {self.epsilon:g}."
        elif self.budget == "bounded":
            total = "" if self.document_epsilon is None else f" = {self.document_epsilon:.12g}"
            yield f"Each document gets ⌊{self.epsilon:g} × the corpus's mean length⌋{total}, which reveals that mean."
        elif self.budget == "unbounded" and self.draws:
            yield f"Each document gets ε = {self.epsilon:g} × {self.draws:,}."
        elif self.budget == "unbounded":
            yield f"Each document gets ε = {self.epsilon:g} × its number of tokens, which may reveal that number."
        cap = self.max_token_epsilon if self.epsilon else None
        if self.draws:
            each = f", of at most ε = {cap:g} each" if cap else ""
            yield f"It gets up to {self.draws:,} draws whatever its length{each}."
        elif cap:
            yield f"None gets more than {cap:g} × its number of tokens, which that limit may reveal."

    def _spending(self) -> list[str]:
        cap = self.max_token_epsilon
        if self.budget == "unbounded":
            return [
                f"Each token gets ε = {min(self.epsilon or 0, cap or math.inf):g}. The loss between two documents "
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
