"""A vocabulary and its vectors."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import ArrayLike

from veilcheck.base.array_cache import Arrays, cached
from veilcheck.base.errors import InputError
from veilcheck.base.tokens import UNKNOWN
from veilcheck.sanitize.arrays import Floats, Matrix, WordIds
from veilcheck.sanitize.vectors.search import Search

NEIGHBOURS = 65
_WORTH_CACHING = 2000
_ROWS_AT_ONCE = 4096


class Vectors:
    """Words, commonest first, and one vector each. A word's id is its place."""

    def __init__(self, words: Sequence[str], matrix: ArrayLike) -> None:
        self.words = list(words)
        self.matrix: Matrix = np.ascontiguousarray(matrix, np.float32)
        self.index = {word: place for place, word in enumerate(self.words)}
        if self.matrix.ndim != 2 or not len(self.matrix) == len(self.words) == len(self.index) > 0:
            raise InputError("Vectors need distinct words, and a matrix with one row for each of them.")
        if not np.isfinite(self.matrix).all():
            raise InputError("Vectors must hold finite numbers only.")
        self.dimension: int = self.matrix.shape[1]
        self.unknown = self.index.get(UNKNOWN, -1)
        """The id of `[unk]`, or -1 if the table has no such word."""
        self.search = Search(self.matrix)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, words: WordIds | slice) -> Floats:
        return self.matrix[words].astype(np.float64)

    def with_unknown(self) -> "Vectors":
        """The table with `[unk]` at its centroid."""
        if self.unknown >= 0:
            return self
        centroid = self.matrix.mean(axis=0, dtype=np.float64).astype(np.float32)
        return Vectors([*self.words, UNKNOWN], np.vstack([self.matrix, centroid]))

    def subset(self, words: WordIds) -> "Vectors":
        return Vectors([self.words[word] for word in words], self.matrix[words])

    def ids(self, tokens: Iterable[str]) -> WordIds:
        """Each token's id, and `unknown` for those that the table lacks."""
        return np.fromiter(map(self.index.get, tokens, repeat(self.unknown)), np.int64)

    def distance(self, first: WordIds, second: WordIds) -> Floats:
        """Euclidean distances between words, element by element."""
        first, second = np.broadcast_arrays(first, second)
        distances = np.empty(first.size)
        for start in range(0, first.size, 256):
            pairs = slice(start, start + 256)
            difference = self[first.flat[pairs]] - self.matrix[second.flat[pairs]]
            distances[pairs] = np.sqrt(np.vecdot(difference, difference))
        return distances.reshape(first.shape)

    def nearest(self, points: Floats) -> WordIds:
        """The nearest word to each point, exactly. Ties go to the lowest id."""
        return self.search.nearest(points)

    def closest(self, points: Floats, count: int) -> tuple[WordIds, Floats]:
        """The `count` nearest words to each point, nearest first, and their distances."""
        return self.search.closest(points, min(count, len(self)))

    def neighbours(self, among: "Vectors | None" = None, count: int = NEIGHBOURS) -> tuple[WordIds, Floats]:
        """`closest` for every word, which is its own nearest. With `among`, the neighbours and ids are that table's."""
        table = among or self

        def compute() -> Arrays:
            starts = range(0, len(self), _ROWS_AT_ONCE)
            blocks = [table.closest(self[start : start + _ROWS_AT_ONCE], count) for start in starts]
            return tuple(map(np.concatenate, zip(*blocks, strict=True)))

        words, distances = self.derive("neighbours", [table.digest, count], compute)
        return words, distances

    def derive(self, name: str, key: object, compute: Callable[[], Arrays]) -> Arrays:
        """Arrays that depend on this table and on `key` (JSON data) alone. Those of a large table are kept on disk."""
        return cached(f"vectors/{name}", [self.digest, key], compute) if len(self) >= _WORTH_CACHING else compute()

    @cached_property
    def digest(self) -> str:
        content = hashlib.sha256("\n".join(self.words).encode())
        content.update(self.matrix.data)
        return content.hexdigest()
