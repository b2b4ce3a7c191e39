"""The matrix products behind the search on a CPU. Each says how wrong its scores can be."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from veilcheck.sanitize.arrays import Floats, Matrix, WordIds


class Float32:
    """NumPy's sgemm, on tiles whose scores stay in the cache. Scores have a row a query, and a column a word."""

    queries_at_once = 1024
    words_at_once = 768
    output_error = 0.0
    """The relative error of storing a score."""

    def __init__(self) -> None:
        self.library: Any = np

    def load(self, values: Floats) -> Any:
        return values.astype(np.float32)

    def unload(self, values: Any) -> Matrix:
        return np.asarray(values)

    def rounded(self, values: Floats) -> Floats:
        """The values as the kernel will see them."""
        return self.unload(self.load(values)).astype(np.float64)

    def products(self, queries: Floats, tiles: list[Any]) -> Iterator[Any]:
        """The scores for each loaded tile. They hold until the next tile's, which take their memory."""
        loaded = self.load(queries)
        room = self.library.empty(len(loaded) * self.words_at_once, dtype=loaded.dtype)
        for tile in tiles:
            scores = room[: len(loaded) * len(tile)].reshape(len(loaded), len(tile))
            yield self.library.matmul(loaded, tile.T, out=scores)

    def best(self, scores: Any) -> Matrix:
        return self.unload(self.library.amax(scores, axis=1))

    def rows(self, scores: Any, rows: WordIds) -> Matrix:
        return self.unload(scores[rows])

    @contextmanager
    def workers(self, count: int) -> Iterator[Executor]:
        """Threads in each of which a product takes one core."""
        with self._controller.limit(limits=1, user_api="blas"), ThreadPoolExecutor(count) as pool:
            yield pool

    @cached_property
    def _controller(self) -> ThreadpoolController:
        return ThreadpoolController()


class Bfloat16(Float32):
    """Torch's product, for CPUs that have bfloat16."""

    queries_at_once = 2048
    words_at_once = 1024
    output_error = 2.0**-8

    def __init__(self) -> None:
        import torch

        self.library = torch

    def load(self, values: Floats) -> Any:
        return self.library.from_numpy(values).bfloat16()

    def unload(self, values: Any) -> Matrix:
        return np.asarray(values.float().numpy())

    def rows(self, scores: Any, rows: WordIds) -> Matrix:
        return self.unload(scores.index_select(0, self.library.from_numpy(rows)))

    @contextmanager
    def workers(self, count: int) -> Iterator[Executor]:
        before = self.library.get_num_threads()
        try:
            with ThreadPoolExecutor(count, initializer=self.library.set_num_threads, initargs=(1,)) as pool:
                yield pool
        finally:
            self.library.set_num_threads(before)
