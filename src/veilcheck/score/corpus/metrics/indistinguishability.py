"""The `indistinguishability` group: where each document's own counterpart ranks among all protected texts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from veilcheck.base.encoders import Vectors
from veilcheck.score.corpus.catalog import is_smaller
from veilcheck.score.corpus.metric import Frames, Scoring, StageTexts
from veilcheck.score.corpus.metrics.similarity import Similarity
from veilcheck.score.definitions import RATE, Definition

_SCORES_AT_ONCE = 4_000_000
_TIE = 1e-6
"""A float32 product of the same two vectors varies by about this much with its place in the block."""


class Indistinguishability(Similarity):
    name = "indistinguishability"
    _definitions: ClassVar = {
        name: Definition("Indistinguishability (0 is linked, 0.5 is chance)", "higher", "privacy", RATE)
    }

    def _observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        """A rank depends on the pool, so a stage is ranked again within each smaller sample that it is compared on."""
        for stage, mode, originals, texts in self._embedded(scoring, stages):
            samples = {one.sample: one.rows["position"] for one in stages if is_smaller(one.sample, stage.sample)}
            for sample, positions in {stage.sample: stage.rows["position"], **samples}.items():
                pool = replace(stage, rows=stage.rows[stage.rows["position"].isin(positions)], sample=sample)
                shares = pool.ok["position"] * np.nan
                for _, rows in pool.ok.groupby("repeat"):
                    if len(rows) > 1:
                        places = stage.ok.index.get_indexer(rows.index)
                        shares[rows.index] = (counterpart_ranks(originals[places], texts[places]) - 1) / (len(rows) - 1)
                yield pool.observe(self.name, mode, value=shares)


def counterpart_ranks(queries: Vectors, candidates: Vectors) -> NDArray[np.float64]:
    """The rank, from 1, of candidate i by its similarity to query i. Both hold unit vectors. Ties share a mid-rank.

    It needs neither a sort nor an N × N matrix.
    """
    ranks = np.empty(len(queries))
    block = max(64, _SCORES_AT_ONCE // max(1, len(candidates)))
    for start in range(0, len(queries), block):
        scores = queries[start : start + block] @ candidates.T
        own = scores.diagonal(start)[:, None]
        above = np.count_nonzero(scores > own + _TIE, axis=1)
        above_or_tied = np.count_nonzero(scores >= own - _TIE, axis=1)
        ranks[start : start + block] = (above + 1 + above_or_tied) / 2
    return ranks
