"""The attacker's idea of language: a modified Kneser-Ney bigram model over word ids."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from veilcheck.sanitize.arrays import Floats, WordIds

_ZIPF_OFFSET = 50
_UNSEEN_OFFSET = 2000
"""The words that a corpus lacks are seldom the table's commonest, so their share is spread more evenly."""
_LEAST_DISCOUNT = 0.5


def table_frequencies(size: int, offset: int = _ZIPF_OFFSET) -> Floats:
    """What is believed of words before any text is read. Tables list their commonest words first."""
    weights = 1 / (np.arange(size) + offset)
    return np.asarray(weights / weights.sum())


def even_sample(weights: Floats, count: int) -> WordIds:
    """Words at evenly spaced quantiles of a distribution: a sample of it that needs no seed."""
    cumulative = weights.cumsum()
    return np.asarray(np.searchsorted(cumulative, (np.arange(count) + 0.5) / max(count, 1) * cumulative[-1]), np.int64)


class BigramPrior:
    def __init__(self, documents: Sequence[WordIds], size: int) -> None:
        self.start = size
        """The id that stands before a document's first word."""
        words = np.concatenate([np.empty(0, np.int64), *documents])
        previous = np.concatenate([np.empty(0, np.int64), *(np.append(size, ids)[:-1] for ids in documents)])
        counts = csr_array((np.ones(len(words)), (previous, words)), shape=(size + 1, size))
        counts.sum_duplicates()
        totals, kinds = counts.sum(axis=1), np.diff(counts.indptr)
        self.unigram = _smooth(np.bincount(words, minlength=size))
        self._continuation = _smooth(np.bincount(counts.indices, minlength=size))
        counts.data = (counts.data - _discounts(counts.data.astype(np.int64))) / np.repeat(totals, kinds)
        self._backoff = 1 - counts.sum(axis=1)
        self._seen = counts

    def transitions(self, previous: WordIds, words: WordIds) -> Floats:
        """P(words[t, j] | previous[t, i]) at [t, i, j]."""
        rows, columns = np.broadcast_arrays(previous[:, :, None].astype(np.int32), words[:, None, :].astype(np.int32))
        seen = self._seen[rows.ravel(), columns.ravel()].reshape(rows.shape)
        return np.asarray(seen + self._backoff[previous][:, :, None] * self._continuation[words][:, None, :])


def _smooth(counts: WordIds) -> Floats:
    """Absolute discounting toward the table's frequencies."""
    if not counts.any():
        return table_frequencies(len(counts))
    taken = _discounts(counts)
    return np.asarray((counts - taken + taken.sum() * table_frequencies(len(counts), _UNSEEN_OFFSET)) / counts.sum())


def _discounts(counts: WordIds) -> Floats:
    """What each count gives up for the unseen: Chen and Goodman's estimates for counts of 1, 2, and 3 or more."""
    kinds = np.bincount(np.minimum(counts, 5), minlength=6) + 1
    small = np.arange(1, 4)
    estimates = small - (small + 1) * kinds[1] / (kinds[1] + 2 * kinds[2]) * kinds[small + 1] / kinds[small]
    return np.append(0, np.maximum(estimates, _LEAST_DISCOUNT))[np.minimum(counts, 3)]
