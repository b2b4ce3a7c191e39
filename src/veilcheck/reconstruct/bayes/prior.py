"""The attacker's idea of language: an interpolated Kneser-Ney bigram model over word ids."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from veilcheck.sanitize.arrays import Floats, WordIds

_DISCOUNT = 0.75
_ZIPF_OFFSET = 50


def table_frequencies(size: int) -> Floats:
    """What is believed of words before any text is read. Tables list their commonest words first."""
    weights = 1 / (np.arange(size) + _ZIPF_OFFSET)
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
        self._backoff = np.where(totals > 0, _DISCOUNT * kinds / np.maximum(totals, 1), 1.0)
        counts.data = (counts.data - _DISCOUNT) / np.repeat(totals, kinds)
        self._seen = counts

    def transitions(self, previous: WordIds, words: WordIds) -> Floats:
        """P(words[t, j] | previous[t, i]) at [t, i, j]."""
        rows, columns = np.broadcast_arrays(previous[:, :, None].astype(np.int32), words[:, None, :].astype(np.int32))
        seen = self._seen[rows.ravel(), columns.ravel()].reshape(rows.shape)
        return np.asarray(seen + self._backoff[previous][:, :, None] * self._continuation[words][:, None, :])


def _smooth(counts: WordIds) -> Floats:
    """Absolute discounting toward the table's frequencies."""
    base = table_frequencies(len(counts))
    if not counts.any():
        return base
    return np.asarray((np.maximum(counts - _DISCOUNT, 0) + _DISCOUNT * np.count_nonzero(counts) * base) / counts.sum())
