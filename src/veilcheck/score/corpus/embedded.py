"""A stage's embeddings, as the attacks that compare meanings are given them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from veilcheck.base.encoders import Vectors
from veilcheck.base.statistics import Integers


@dataclass(frozen=True)
class Embedded:
    """The vectors of the originals and of the texts of a stage's `ok` rows, and a way to embed other text."""

    originals: Vectors
    texts: Vectors
    embed: Callable[[Sequence[str]], Vectors]

    def select(self, rows: Integers) -> "Embedded":
        return Embedded(self.originals[rows], self.texts[rows], self.embed)
