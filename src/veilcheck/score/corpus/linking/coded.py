"""Texts as arrays of word ids."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np

from veilcheck.base.statistics import Integers


@dataclass(frozen=True)
class Coded:
    """`words` holds one text after another."""

    words: Integers
    lengths: Integers

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def starts(self) -> Integers:
        return np.asarray(self.lengths.cumsum() - self.lengths)

    def owners(self) -> Integers:
        """The text of each word."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    def spans(self, starts: Integers, lengths: Integers) -> Self:
        """Runs of `words`, as texts of their own."""
        shifts = np.repeat(starts - (lengths.cumsum() - lengths), lengths)
        return type(self)(self.words[shifts + np.arange(len(shifts))], lengths)

    def select(self, texts: Integers) -> Self:
        return self.spans(self.starts[texts], self.lengths[texts])

    def grid(self, texts: Integers, width: int) -> Integers:
        """A row of the first words of each text. None may be shorter."""
        return np.asarray(self.words[self.starts[texts, None] + np.arange(width)])


def encode(*sides: Iterable[Iterable[str]]) -> tuple[list[str], list[Coded]]:
    """One vocabulary for several lists of texts, and each list in it."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    coded = []
    for side in sides:
        texts = [np.fromiter(map(numbers.__getitem__, words), np.int32) for words in side]
        coded.append(Coded(np.concatenate(texts), np.array([len(text) for text in texts])))
    return list(numbers), coded
