"""The nearest words to many points: fast in low precision, and exactly what a float64 search gives.

The nearest word e to a point q has the highest score q·e − |e|²/2. A kernel computes every score roughly, within a
known error. Only words whose score could be among the k highest are scored again in float64, and ties go to the lowest
index. So the answer does not depend on the kernel, the batch or the threads.
"""

import sys
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from math import ceil
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from veilcheck.base.devices import cpu_has_bfloat16, pick_device, threads
from veilcheck.sanitize.arrays import Floats, Matrix, WordIds
from veilcheck.sanitize.vectors.kernels import Bfloat16, Float32

if TYPE_CHECKING:
    from veilcheck.sanitize.vectors.gpu import GpuScreen

SearchPath = Literal["fp32", "bf16", "cuda"]

_WORTH_IMPORTING_TORCH = 4e11
"""Operations. Importing torch takes about as long as it saves on this many."""
_WORTH_LEAVING_NUMPY = 1 << 18
"""Values in the table."""
_WORTH_A_THREAD = 256
"""Points."""
_PAIRS_AT_ONCE = 256


class Search:
    def __init__(self, matrix: Matrix, path: SearchPath | None = None) -> None:
        """With no `path`, the search starts in float32 and moves to the fastest one once there is enough work."""
        self._matrix = matrix
        self._settled = path is not None or matrix.size < _WORTH_LEAVING_NUMPY
        self._operations = 0
        self._screen: _Screen | GpuScreen | None = None
        self.path: SearchPath = path or "fp32"

    def nearest(self, points: Floats) -> WordIds:
        return self._search(points, 1, measure=False)[0][:, 0]

    def closest(self, points: Floats, count: int) -> tuple[WordIds, Floats]:
        """The `count` nearest rows to each point, nearest first, and their distances."""
        return self._search(points, count, measure=True)

    def _search(self, points: Floats, count: int, *, measure: bool) -> tuple[WordIds, Floats]:
        screen = self._screen_for(len(points))
        words = np.empty((len(points), count), np.int64)
        distances = np.empty((len(points), count))
        # Threads that share one product all wait while its scores are sifted, so each takes blocks of its own.
        workers = 1
        threading: AbstractContextManager[Executor | None] = nullcontext()
        if isinstance(screen, _Screen) and threads() > 1 and len(points) >= threads() * _WORTH_A_THREAD:
            workers, threading = threads(), screen.kernel.workers(threads())
        rounds = max(1, ceil(len(points) / (workers * screen.queries_at_once)))
        step = max(1, ceil(len(points) / (workers * rounds)))

        def search(start: int) -> None:
            block = slice(start, start + step)
            pairs = screen.candidates(points[block], count)
            words[block], distances[block] = self._decide(points[block], *pairs, count, measure)

        with threading as pool:
            list((pool.map if pool else map)(search, range(0, len(points), step)))
        return words, distances

    def _screen_for(self, points: int) -> "_Screen | GpuScreen":
        self._operations += 2 * points * self._matrix.size
        if not self._settled and (self._operations > _WORTH_IMPORTING_TORCH or "torch" in sys.modules):
            self._settled, self._screen = True, None
            self.path = "cuda" if pick_device() == "cuda" else "bf16" if cpu_has_bfloat16() else "fp32"
        if self._screen is None and self.path == "cuda":
            from veilcheck.sanitize.vectors.gpu import GpuScreen

            self._screen = GpuScreen(self._matrix, pick_device())
        self._screen = self._screen or _Screen(self._matrix, Bfloat16() if self.path == "bf16" else Float32())
        return self._screen

    def _decide(
        self, points: Floats, rows: WordIds, words: WordIds, count: int, measure: bool
    ) -> tuple[WordIds, Floats]:
        scores, squares = np.zeros((2, len(rows)))
        # A point's only candidate needs no score, unless its distance is to be measured.
        scored = np.flatnonzero(measure | (np.bincount(rows)[rows] > 1))
        for start in range(0, len(scored), _PAIRS_AT_ONCE):
            pairs = scored[start : start + _PAIRS_AT_ONCE]
            point, word = points[rows[pairs]], self._matrix[words[pairs]].astype(np.float64)
            # Far from the table, distances round to ties before scores do.
            scores[pairs] = np.vecdot(point, word) - np.vecdot(word, word) / 2
            point -= word
            squares[pairs] = np.vecdot(point, point)
        order = np.lexsort((words, -scores, rows))
        chosen = order[np.searchsorted(rows[order], np.arange(len(points)))[:, None] + np.arange(count)]
        return words[chosen], np.sqrt(squares[chosen])


class _Tile(NamedTuple):
    words: WordIds
    loaded: Any
    length: float
    """The longest vector's."""
    rounding: float
    """The most that the kernel's rounding moved a vector."""


class _Screen:
    """Rules out the words that cannot be among the nearest."""

    def __init__(self, matrix: Matrix, kernel: Float32) -> None:
        self.kernel, self.queries_at_once = kernel, kernel.queries_at_once
        # Errors grow with the vectors' lengths. Centring shortens them, and sorting keeps the longest in one tile.
        self._centre = matrix.mean(axis=0, dtype=np.float64)
        step = kernel.words_at_once
        lengths = np.concatenate([_length(matrix[at : at + step] - self._centre) for at in range(0, len(matrix), step)])
        order = np.argsort(-lengths)
        self._tiles = [self._tile(matrix, order[at : at + step]) for at in range(0, len(matrix), step)]

    def _tile(self, matrix: Matrix, words: WordIds) -> _Tile:
        vectors = matrix[words] - self._centre
        lengths = _length(vectors)
        # The constant −|e|²/2 rides along as two more dimensions; the second holds what rounding took from the first.
        constant = -(lengths**2) / 2
        extended = np.column_stack([vectors, constant, constant - self.kernel.rounded(constant)])
        rounding = _length(vectors - self.kernel.rounded(vectors))
        return _Tile(words, self.kernel.load(extended), lengths.max(), rounding.max())

    def candidates(self, points: Floats, count: int) -> tuple[WordIds, WordIds]:
        """Pairs of a point's row and a word, which include each point's `count` nearest."""
        if not np.isfinite(points).all():
            raise ValueError("A point to search for is not finite.")
        queries = points - self._centre
        rounded = self.kernel.rounded(queries)
        length, rounding = _length(rounded), _length(queries - rounded)
        extended = np.column_stack([rounded, np.ones((len(points), 2))])
        products = self.kernel.products(extended, [tile.loaded for tile in self._tiles])
        stored = self.kernel.output_error
        summed = (points.shape[1] + 4) * 2.0**-23
        # For each point, `count` distinct words are known to score at least these. The first column is the least.
        floors = np.full((len(points), count), -np.inf)
        found = []
        for tile, scores in zip(self._tiles, products, strict=True):
            error = rounding * tile.length + length * (tile.rounding + summed * tile.length)
            error += (summed + stored**2) * tile.length**2 + 1e-30
            best = self.kernel.best(scores).astype(np.float64)
            rows = np.flatnonzero(best + stored * abs(best) + error >= floors[:, 0])
            if not len(rows):
                continue
            near, error = self.kernel.rows(scores, rows), error[rows]
            top = best[rows, None] if count == 1 else _highest(near, count).astype(np.float64)
            floors[rows] = _highest(np.hstack([floors[rows], top - stored * abs(top) - error[:, None]]), count)
            least = floors[rows, 0] - error
            least -= (1.01 * stored + 2.0**-22) * abs(least) + 1e-30
            places = np.flatnonzero(near >= least.astype(np.float32)[:, None])
            row, column = np.divmod(places, near.shape[1])
            score = near.ravel()[places].astype(np.float64)
            found.append((rows[row], tile.words[column], score + stored * abs(score) + error[row]))
        rows, words, ceilings = map(np.concatenate, zip(*found, strict=True))
        possible = ceilings >= floors[rows, 0]
        return rows[possible], words[possible]


def _highest(values: Any, count: int) -> Any:
    """Each row's `count` highest values, the least of them first."""
    if count == 1:
        return values.max(axis=1, keepdims=True)
    return values if values.shape[1] < count else np.partition(values, -count, axis=1)[:, -count:]


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.vecdot(vectors, vectors)))
