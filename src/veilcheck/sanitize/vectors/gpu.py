"""The search's screen for a GPU. Scores never leave the device: only the few words that may be nearest come back."""

import numpy as np
import torch
from torch import Tensor

from veilcheck.sanitize.arrays import Floats, Matrix, WordIds

_SCORES_AT_ONCE = 2**27
_VALUES_AT_ONCE = 2**24
_PRODUCT_ERROR = 2.0**-6
"""Relative to the vectors' lengths. The caller's process may let torch multiply float32 in TF32 or bfloat16."""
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
        self._extended = _extend(self._vectors, raised, _PRODUCT_ERROR * lengths)

    def candidates(self, points: Floats, count: int) -> tuple[WordIds, WordIds]:
        """Pairs of a point's row and a word, which include each point's `count` nearest."""
        queries = torch.tensor(np.ascontiguousarray(points, np.float64), device=self._centre.device)
        lengths = queries.norm(dim=1)
        if not lengths.isfinite().all():
            raise ValueError("A point to search for is not finite.")
        slack = _NEAR_TIE * self._longest * (lengths + self._longest)
        queries -= self._centre
        ceilings = _extend(queries, torch.ones_like(lengths), queries.norm(dim=1)) @ self._extended.T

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
