"""Exact nearest words among those not yet taken, for building word lists and clusters greedily."""

import numpy as np

from veilcheck.sanitize.arrays import WordIds
from veilcheck.sanitize.vectors.table import Vectors


class Remaining:
    def __init__(self, vectors: Vectors, neighbours: WordIds) -> None:
        self._vectors = vectors
        self._neighbours = neighbours
        self.free = np.ones(len(vectors), bool)
        self.left = len(vectors)
        self._gather()

    def take(self, words: WordIds) -> None:
        self.free[words] = False
        self.left -= len(words)

    def take_nearest(self, word: int, count: int) -> WordIds:
        """Take the `count` free words nearest to `word`."""
        listed = self._neighbours[word]
        nearest: WordIds = listed[self.free[listed]][:count]
        if len(nearest) < count:
            nearest = self._scan(word, count)
        self.take(nearest)
        return nearest

    def _gather(self) -> None:
        self._words = np.flatnonzero(self.free)
        self._matrix = self._vectors.matrix[self._words]
        self._halves = np.vecdot(self._matrix, self._matrix) / 2
        self._longest = float(np.sqrt(2 * self._halves.max()))

    def _scan(self, word: int, count: int) -> WordIds:
        if self.left < 0.9 * len(self._words):
            self._gather()
        point = self._vectors.matrix[word]
        scores = np.where(self.free[self._words], self._matrix @ point - self._halves, -np.inf)
        error = (len(point) + 4) * 2.0**-22 * self._longest * (float(np.linalg.norm(point)) + self._longest) + 1e-30
        candidates = self._words[scores >= np.partition(scores, -count)[-count] - 2 * error]
        distances = self._vectors.distance(np.array(word), candidates)
        return np.asarray(candidates[np.argsort(distances, kind="stable")[:count]])
