"""The search's screen for a GPU. Scores never leave the device: only the few words that may be nearest come back."""

import numpy as np
import torch
from torch import Tensor

from veilcheck.base.devices import pick_precision
from veilcheck.sanitize.arrays import Floats, Matrix, WordIds

_SCORES_AT_ONCE = 2**27
_VALUES_AT_ONCE = 2**24
_GROUP = 128
"""Words. The table is padded to whole groups, since the GPU's fastest products need round sizes."""
_PRODUCT_ERROR = 2.0**-6
"""Relative to the vectors' lengths. It allows for factors that are rounded to bfloat16."""
_NEAR_TIE = 2.0**-36
"""Float64 scores this close might be ordered differently by the CPU, so the CPU decides between them."""


class GpuScreen:
    def __init__(self, matrix: Matrix, device: str) -> None:
        self.queries_at_once = max(1, _SCORES_AT_ONCE // len(matrix))
        self._vectors = torch.tensor(matrix, device=device).double()
        self._longest = self._vectors.norm(dim=1).max()
        self._centre = self._vectors.mean(dim=0)
        self._vectors -= self._centre
        lengths = self._vectors.norm(dim=1)
        self._constants = -(lengths**2) / 2
        # Two more dimensions add the constant and the worst error, so the product is a ceiling on each score.
        raised = self._constants * (1 - _PRODUCT_ERROR) + 1e-30
        extended = _extend(self._vectors, raised, _PRODUCT_ERROR * lengths)
        self._extended = torch.nn.functional.pad(extended, (0, 0, 0, -len(matrix) % _GROUP))
        # Only on CUDA, and from 2.8 on, can torch multiply bfloat16 and keep the sums in float32.
        if extended.is_cuda and pick_precision(device) == "bfloat16" and torch.__version__ >= "2.8":
            self._extended = self._extended.bfloat16()

    def candidates(self, points: Floats, count: int) -> tuple[WordIds, WordIds]:
        """Pairs of a point's row and a word, which include each point's `count` nearest."""
        queries = torch.tensor(np.ascontiguousarray(points, np.float64), device=self._centre.device)
        lengths = queries.norm(dim=1)
        if not lengths.isfinite().all():
            raise ValueError("A point to search for is not finite.")
        slack = _NEAR_TIE * self._longest * (lengths + self._longest)
        queries -= self._centre
        ceilings = self._ceilings(queries)

        # Any `count` words give a floor under the nearest ones' scores. The highest ceilings give a tight one.
        likely = ceilings.argmax(dim=1) if count == 1 else ceilings.topk(count).indices.flatten()
        every = torch.arange(len(queries), device=queries.device)
        floors = self._scores(queries, every.repeat_interleave(count), likely).view(-1, count).amin(dim=1)
        rows, words = (ceilings >= (floors - slack).float()[:, None]).nonzero(as_tuple=True)

        scores = self._scores(queries, rows, words)
        order = scores.argsort(descending=True)
        order = order[rows[order].argsort(stable=True)]
        floors = scores[order[torch.searchsorted(rows.contiguous(), every) + count - 1]]
        pairs = torch.stack([rows, words])[:, scores >= (floors - slack)[rows]].cpu().numpy()
        return pairs[0], pairs[1]

    def _ceilings(self, queries: Tensor) -> Tensor:
        """In float32, for each query and every word."""
        lengths = queries.norm(dim=1)
        extended = _extend(queries, torch.ones_like(lengths), lengths)
        if self._extended.dtype == torch.bfloat16:
            ceilings = torch.mm(extended.bfloat16(), self._extended.T, out_dtype=torch.float32)
        else:
            ceilings = extended @ self._extended.T
        ceilings[:, len(self._vectors) :] = -torch.inf
        return ceilings

    def _scores(self, queries: Tensor, rows: Tensor, words: Tensor) -> Tensor:
        """In float64, for pairs of a query and a word."""
        step = _VALUES_AT_ONCE // queries.shape[1]
        parts = zip(torch.split(rows, step), torch.split(words, step), strict=True)
        products = [(queries[row] * self._vectors[word]).sum(dim=1) for row, word in parts]
        return torch.cat(products).add_(self._constants[words])


def _extend(vectors: Tensor, *columns: Tensor) -> Tensor:
    """In float32, with more columns, and zeros up to a width that the GPU's fastest products need."""
    extended = torch.column_stack([vectors.float(), *(column.float() for column in columns)])
    return torch.nn.functional.pad(extended, (0, -extended.shape[1] % 8))
