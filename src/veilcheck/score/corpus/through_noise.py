"""The `through_noise` attacker: naive Bayes on P(y | author) = Σ P(y | x) · P(x | author).

Authors' words are counted in the originals, and the mechanism's law carries them to its outputs. So it learns what
endless draws of the noise would teach a classifier of single words.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from veilcheck.reconstruct.bayes.attacker import _channel_for
from veilcheck.reconstruct.bayes.shortlist import Coverage
from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.score.corpus.linear import Dense, Tokens, length_bins

_LEVEL_RATIO = 1.3
_OUTPUTS_AT_ONCE = 128
_RAREST_COMMON = 32
_BURSTINESS = 0.75
"""A word that a text uses n times counts as n to this power: repeating it says less than choosing it."""
_MEAN_WORDS = 1000
"""Each author is taken to have written this many more words, in the manner of all authors."""
_MEAN_SHARE = 0.1
_UNSEEN_COUNT = 0.05
_MEAN_DOCUMENTS = 30


def epsilon_levels(epsilons: Floats, ratio: float) -> tuple[NDArray[np.intp], Floats]:
    """Each document's level, within which ε a token differs by less than `ratio`, and each level's typical ε."""
    given = pd.Series(epsilons).fillna(1.0)  # A baseline has none.
    levels = given.groupby(np.round(np.log(given) / np.log(ratio)))
    return levels.ngroup().to_numpy(), levels.median().to_numpy()


class _Law(NamedTuple):
    """P(output | input) for some outputs, up to a factor for each. An input's is `floor` plus what is listed for it."""

    common: Dense
    near: sparse.csr_array
    floor: Floats


class Noise:
    """What the attacker knows of a word mechanism, under either coverage."""

    def __init__(self, mechanism: WordMechanism, seed: int) -> None:
        self._mechanism = mechanism
        self._channel, self._coverage = _channel_for(mechanism, seed), Coverage(mechanism)
        self.size = self._coverage.size
        self.common_words = max(_RAREST_COMMON, self._channel.common_words)

    def ids(self, words: list[str]) -> WordIds:
        """A word that the table lacks and that is let through has an id of its own, from `size` on."""
        ids = self._coverage.ids(words)
        apart = self._coverage.is_outside(ids) & np.array(list(map(self._mechanism.passes, words)), bool)
        return np.where(apart, self.size + apart.cumsum() - 1, ids)

    def law(self, outputs: WordIds, common: WordIds, epsilon: float, width: int) -> _Law:
        near = np.sort(self._coverage.near(self._channel, outputs, epsilon), axis=1)
        with np.errstate(divide="ignore"):
            logs = [
                self._coverage.log_likelihood(self._channel, x, outputs[:, None], epsilon) for x in (near, common[None])
            ]
        law = np.hstack(logs)
        law = np.exp(law - np.maximum(law.max(axis=1, keepdims=True), -1e30))
        # An input that is neither common nor near is taken to be like a typical rare one.
        floor = np.median(law[:, near.shape[1] :][:, -_RAREST_COMMON:], axis=1)
        near_law, common_law = np.hsplit(law - floor[:, None], [near.shape[1]])
        listed = ~np.isin(near, common) & (np.diff(near, axis=1, prepend=-1) != 0)
        places = np.nonzero(listed)[0], near[listed]
        return _Law(
            common_law.astype(np.float32), sparse.csr_array((near_law[listed], places), (len(near), width)), floor
        )


def scores(
    noise: Noise | None, train: Sequence[str], targets: NDArray[np.intp], test: Sequence[str], epsilons: Floats
) -> Dense:
    """ln P(author | text) up to a constant, for each test text and author. `train` holds originals."""
    tokens = Tokens.of([*train, *test])
    ids = noise.ids(tokens.vocabulary) if noise else np.arange(len(tokens.vocabulary))
    noisy = noise.size if noise else 0
    shape = len(tokens.lengths), max(noisy, ids.max() + 1)
    counts = sparse.csr_array((np.ones(len(tokens.ids), np.float32), (tokens.rows, ids[tokens.ids])), shape)
    counts.data **= _BURSTINESS
    membership = sparse.csr_array((np.ones(len(train), np.float32), (np.arange(len(train)), targets)))
    authors = _Authors(counts[: len(train)], membership, noise)
    total = _length_scores(tokens.lengths[: len(train)], membership, tokens.lengths[len(train) :])
    levels, typical = epsilon_levels(epsilons, _LEVEL_RATIO)
    for level, epsilon in enumerate(typical.tolist()):
        rows = np.flatnonzero(levels == level)
        seen = counts[len(train) + rows].tocsc()
        outputs = np.flatnonzero(np.diff(seen.indptr))
        for block, evidence in authors.evidence(outputs, epsilon):
            total[rows] += seen[:, block] @ evidence
    return total


class _Authors:
    """P(x | author) = own · uses[x, author] + (1 − own · Σ uses) · mean[x], kept sparse for thousands of authors."""

    def __init__(self, counts: sparse.csr_array, membership: sparse.csr_array, noise: Noise | None) -> None:
        sizes = counts.sum(axis=1).clip(1)
        # One long text on one topic must not make up most of its author's words.
        uses = counts.T @ (sparse.diags_array(np.sqrt(sizes.mean() / sizes)) @ membership)
        mean = uses.sum(axis=1) + _UNSEEN_COUNT
        self._mean = mean / mean.sum()
        self._own = sparse.csr_array(uses @ sparse.diags_array((1 - _MEAN_SHARE) / (uses.sum(axis=0) + _MEAN_WORDS)))
        self._own_share = self._own.sum(axis=0)
        self._noise = noise
        if noise:
            self._common = np.argsort(-mean[: noise.size], kind="stable")[: noise.common_words]
            self._own_common = self._own[self._common].toarray()

    def evidence(self, outputs: WordIds, epsilon: float) -> Iterator[tuple[WordIds, Dense]]:
        """Blocks of outputs, each with ln P(y | author) / P(y)."""
        is_drawn = outputs < (self._noise.size if self._noise else 0)
        for block in _blocks(outputs[~is_drawn]):
            yield block, self._log_ratio(self._own[block].toarray(), self._mean[block])
        for block in _blocks(outputs[is_drawn]):
            assert self._noise
            law = self._noise.law(block, self._common, epsilon, len(self._mean))
            own = (
                law.common @ self._own_common + (law.near @ self._own).toarray() + np.outer(law.floor, self._own_share)
            )
            mean = law.common @ self._mean[self._common] + law.near @ self._mean + law.floor
            yield block, self._log_ratio(own, mean)

    def _log_ratio(self, own: Floats, mean: Floats) -> Dense:
        ratio = own.clip(0) / mean.clip(1e-30)[:, None] + (1 - self._own_share)
        return np.asarray(np.log(ratio), np.float32)


def _blocks(outputs: WordIds) -> Iterator[WordIds]:
    return (outputs[start : start + _OUTPUTS_AT_ONCE] for start in range(0, len(outputs), _OUTPUTS_AT_ONCE))


def _length_scores(train: NDArray[np.intp], membership: sparse.csr_array, test: NDArray[np.intp]) -> Dense:
    """ln P(length, author)."""
    counts, documents = length_bins(train).T @ membership, membership.sum(axis=0)
    mean = counts.sum(axis=1, keepdims=True) + _UNSEEN_COUNT
    shares = (counts + _MEAN_DOCUMENTS * mean / mean.sum()) / (documents + _MEAN_DOCUMENTS)
    return np.asarray(np.log(length_bins(test) @ shares * documents), np.float32)
