"""Where each document's own counterpart ranks among all candidates, without sorting and without an N × N matrix."""

import numpy as np
from numpy.typing import NDArray

from veilcheck.base.encoders import Vectors

_SCORES_AT_ONCE = 4_000_000
_TIE = 1e-6
"""A float32 product of the same two vectors varies by about this much with its place in the block."""


def counterpart_ranks(queries: Vectors, candidates: Vectors) -> NDArray[np.float64]:
    """The rank, from 1, of candidate i by its similarity to query i. Both hold unit vectors. Ties share a mid-rank."""
    ranks = np.empty(len(queries))
    block = max(64, _SCORES_AT_ONCE // max(1, len(candidates)))
    for start in range(0, len(queries), block):
        scores = queries[start : start + block] @ candidates.T
        own = scores.diagonal(start)[:, None]
        above = np.count_nonzero(scores > own + _TIE, axis=1)
        above_or_tied = np.count_nonzero(scores >= own - _TIE, axis=1)
        ranks[start : start + block] = (above + 1 + above_or_tied) / 2
    return ranks
