"""The `indistinguishability` group: where each document's own counterpart ranks among all protected texts."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from veilcheck.base.encoders import Vectors
from veilcheck.score.corpus.catalog import STRONGEST
from veilcheck.score.corpus.metric import Frames, Scoring, StageTexts
from veilcheck.score.corpus.metrics.similarity import Similarity
from veilcheck.score.definitions import RATE, Definition

_SCORES_AT_ONCE = 4_000_000
_TIE = 1e-6
"""A float32 product of the same two vectors varies by about this much with its place in the block."""


class Indistinguishability(Similarity):
    name = "indistinguishability"
    runs_mechanism = True
    definitions: ClassVar = {
        name: Definition("Indistinguishability (0 is linked, 0.5 is chance)", "higher", "privacy", RATE)
    }

    def observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        from veilcheck.score.corpus.linking.adversary import FULL, Adversary, pools

        adversary = Adversary(scoring)
        for stage, embedded in self._embedded(scoring, stages):
            for pool in pools(stage, stages):
                for mode, vectors in embedded.items():
                    shares = pool.ok["position"] * np.nan
                    for _, rows in pool.ok.groupby("repeat"):
                        if len(rows) > 1:
                            places = stage.ok.index.get_indexer(rows.index)
                            ranks = counterpart_ranks(vectors.originals[places], vectors.texts[places])
                            shares[rows.index] = (ranks - 1) / (len(rows) - 1)
                    yield pool.observe(self.name, mode, value=shares)
                found = adversary.search(stage, pool, [FULL], embedded)[FULL]
                behind = {scorer: ranks.behind for scorer, ranks in found.items()}
                winner = min(behind, key=lambda scorer: np.nanmean(behind[scorer]), default="")
                frame = adversary.observe(pool, FULL, winner, value=behind.get(winner, np.nan))
                yield frame.assign(metric=self.name, method=STRONGEST)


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
