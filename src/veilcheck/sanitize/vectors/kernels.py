"""The matrix products behind the search, one for each kind of hardware. Each says how wrong its scores can be."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import Any, Literal, Protocol

import numpy as np
from threadpoolctl import ThreadpoolController

from veilcheck.base.devices import cpu_has_bfloat16, pick_device
from veilcheck.sanitize.arrays import Floats, Matrix, WordIds

SearchPath = Literal["fp32", "bf16", "cuda"]


class Scores(Protocol):
    """The scores of some queries (rows) against one tile of words (columns), wherever they are stored."""

    def best(self) -> Matrix:
        """Each row's largest score."""
        ...

    def rows(self, rows: WordIds) -> Matrix: ...


class Kernel(Protocol):
    queries_at_once: int
    words_at_once: int
    product_error: float
    """The relative error of one product, beyond the rounding that `rounded` shows."""
    output_error: float
    """The relative error of storing a score."""

    def rounded(self, values: Floats) -> Floats:
        """The values as the kernel will see them."""
        ...

    def load(self, values: Floats) -> Any: ...

    def multiplier(self, queries: Floats) -> Callable[[Any], Scores]:
        """A function from a loaded tile to its scores, which hold until the next call."""
        ...

    def workers(self, count: int) -> AbstractContextManager[Executor]:
        """Threads in each of which a product takes one core."""
        ...


class Float32:
    """NumPy's sgemm, on tiles whose scores stay in the cache."""

    queries_at_once = 1024
    words_at_once = 768
    product_error = 0.0
    output_error = 0.0

    def rounded(self, values: Floats) -> Floats:
        return self.load(values).astype(np.float64)

    def load(self, values: Floats) -> Matrix:
        return values.astype(np.float32)

    def multiplier(self, queries: Floats) -> Callable[[Matrix], Scores]:
        loaded = self.load(queries)
        room = np.empty(len(loaded) * self.words_at_once, np.float32)

        def multiply(tile: Matrix) -> Scores:
            scores = room[: len(loaded) * len(tile)].reshape(len(loaded), len(tile))
            return _Array(np.matmul(loaded, tile.T, out=scores))

        return multiply

    @contextmanager
    def workers(self, count: int) -> Iterator[Executor]:
        with self._libraries.limit(limits=1, user_api="blas"), ThreadPoolExecutor(count) as pool:
            yield pool

    @cached_property
    def _libraries(self) -> ThreadpoolController:
        return ThreadpoolController()


class Torch:
    """Torch's product: in bfloat16 for CPUs that have it, or in float32 for a GPU."""

    def __init__(self, device: str, precision: Literal["float32", "bfloat16"]) -> None:
        import torch

        self._device = device
        self._type = getattr(torch, precision)
        self.queries_at_once, self.words_at_once = (2048, 1024) if device == "cpu" else (4096, 4096)
        # The caller's process may let torch compute float32 products in TF32 or bfloat16.
        self.product_error = 2.0**-6 if precision == "float32" else 0.0
        self.output_error = 2.0**-8 if precision == "bfloat16" else 0.0

    def rounded(self, values: Floats) -> Floats:
        return np.asarray(self.load(values).cpu().double().numpy())

    def load(self, values: Floats) -> Any:
        import torch

        return torch.from_numpy(values).to(self._device, self._type)

    def multiplier(self, queries: Floats) -> Callable[[Any], Scores]:
        import torch

        loaded = self.load(queries)
        room = loaded.new_empty(len(loaded) * self.words_at_once)

        def multiply(tile: Any) -> Scores:
            scores = room[: len(loaded) * len(tile)].view(len(loaded), len(tile))
            return _Tensor(torch.mm(loaded, tile.T, out=scores))

        return multiply

    @contextmanager
    def workers(self, count: int) -> Iterator[Executor]:
        import torch

        before = torch.get_num_threads()
        try:
            with ThreadPoolExecutor(count, initializer=torch.set_num_threads, initargs=(1,)) as pool:
                yield pool
        finally:
            torch.set_num_threads(before)


class _Array:
    def __init__(self, scores: Matrix) -> None:
        self._scores = scores

    def best(self) -> Matrix:
        return np.asarray(self._scores.max(axis=1))

    def rows(self, rows: WordIds) -> Matrix:
        return self._scores[rows]


class _Tensor:
    def __init__(self, scores: Any) -> None:
        self._scores = scores

    def best(self) -> Matrix:
        return np.asarray(self._scores.amax(dim=1).float().cpu().numpy())

    def rows(self, rows: WordIds) -> Matrix:
        import torch

        chosen = self._scores.index_select(0, torch.from_numpy(rows).to(self._scores.device))
        return np.asarray(chosen.float().cpu().numpy())


def fastest_path() -> SearchPath:
    if pick_device() == "cuda":
        return "cuda"
    return "bf16" if cpu_has_bfloat16() else "fp32"


def kernel_for(path: SearchPath) -> Kernel:
    if path == "fp32":
        return Float32()
    return Torch("cpu", "bfloat16") if path == "bf16" else Torch("cuda", "float32")
