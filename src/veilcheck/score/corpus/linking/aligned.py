"""Scorers that set each word of a query against the word in its place."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from veilcheck.base.statistics import Integers
from veilcheck.score.corpus.linking.coded import Coded
from veilcheck.score.corpus.linking.laws import Evidence
from veilcheck.score.corpus.linking.ranking import Scorer, Scores

_MOST_PLACES = 2048
_NUMBERS_AT_ONCE = 2_000_000
_WINDOWS_AT_ONCE = 1024

_Comparer = Callable[[Integers], Scores]
"""Scores a grid of queries' words against some texts of their length."""


def by_position(queries: Coded, evidence: Evidence) -> Scorer:
    """The evidence, summed over all places."""

    def comparer(symbols: Integers) -> _Comparer:
        count, width = symbols.shape
        present, local = np.unique(symbols, return_inverse=True)
        gains, base = evidence.gains[present].T.tocsr(), evidence.base[symbols].sum(axis=1)
        # An inverted index: the texts that have each symbol in each place.
        keys = (local.reshape(symbols.shape) + np.arange(width) * len(present)).ravel()
        shape = (width * len(present), count)
        index = csr_array((np.ones(len(keys), np.float32), (keys, np.repeat(np.arange(count), width))), shape)

        def compare(words: Integers) -> Scores:
            wanted = gains[evidence.inputs[words]]
            keys = wanted.indices + np.repeat(np.arange(width) * len(present), np.diff(wanted.indptr))
            return np.asarray(wanted.data @ index[keys] + base)

        return lambda grid: np.array([compare(words) for words in grid])

    return _among_equal_lengths(queries, evidence.texts, comparer)


def by_direction(queries: Coded, texts: Coded, ids: Integers, table: Scores) -> Scorer:
    """The cosines of word vectors, summed over all places. It gathers what noise leaves when no word stays near."""

    def comparer(words: Integers) -> _Comparer:
        step = max(1, _NUMBERS_AT_ONCE // (len(words) * table.shape[1]))

        def compare(grid: Integers) -> Scores:
            total = np.zeros((len(grid), len(words)), np.float32)
            for start in range(0, grid.shape[1], step):
                ours, theirs = (table[ids[side[:, start : start + step]]] for side in (grid, words))
                total += ours.reshape(len(grid), -1) @ theirs.reshape(len(words), -1).T
            return total

        return compare

    return _among_equal_lengths(queries, texts, comparer)


def by_window(fragments: Coded, evidence: Evidence) -> Scorer:
    """The evidence of the place in each text where a fragment fits best, less ln of the number of places."""
    texts, owners = evidence.texts, evidence.texts.owners()
    ends = texts.starts + texts.lengths

    def score(rows: Integers) -> Scores:
        best = np.full((len(rows), len(texts)), -np.inf, np.float32)
        for width in np.unique(fragments.lengths[rows]):
            some = np.flatnonzero(fragments.lengths[rows] == width)
            best[some] = score_alike(evidence.inputs[fragments.grid(rows[some], width)])
        return best

    def score_alike(grid: Integers) -> Scores:
        count, width = grid.shape
        words, local = np.unique(grid, return_inverse=True)
        gains, local = evidence.gains[:, words], local.reshape(grid.shape)
        best = np.full((count, len(texts)), -np.inf, np.float32)
        step = max(_WINDOWS_AT_ONCE, _NUMBERS_AT_ONCE // 8 // len(words))
        for start in range(0, len(owners) - width + 1, step):
            symbols = texts.words[start : start + step + width - 1]
            windows = len(symbols) - width + 1
            table = gains[symbols].T.toarray(order="C")
            totals = np.tile(np.convolve(evidence.base[symbols], np.ones(width, np.float32), "valid"), (count, 1))
            for place in range(width):
                totals += table[local[:, place], place : place + windows]
            inside = owners[start : start + windows]
            totals[:, start + np.arange(windows) + width > ends[inside]] = -np.inf
            firsts, span = np.flatnonzero(np.diff(inside, prepend=-1)), slice(inside[0], inside[-1] + 1)
            best[:, span] = np.maximum(best[:, span], np.maximum.reduceat(totals, firsts, axis=1))
        return np.asarray(best - np.log(np.maximum(texts.lengths - width + 1, 1), dtype=np.float32))

    return score


def _among_equal_lengths(queries: Coded, texts: Coded, comparer: Callable[[Integers], _Comparer]) -> Scorer:
    """A text of another length is ruled out."""

    @lru_cache(maxsize=1)
    def of_length(length: int) -> tuple[Integers, _Comparer]:
        alike = np.flatnonzero(texts.lengths == length)
        return alike, comparer(texts.grid(alike, min(length, _MOST_PLACES)))

    def score(rows: Integers) -> Scores:
        scores = np.full((len(rows), len(texts)), -np.inf, np.float32)
        for length in np.intersect1d(queries.lengths[rows], texts.lengths):
            some = np.flatnonzero(queries.lengths[rows] == length)
            alike, compare = of_length(length)
            scores[np.ix_(some, alike)] = compare(queries.grid(rows[some], min(length, _MOST_PLACES)))
        return scores

    return score
