"""Narrows the vocabulary to the few inputs that best explain each output, under either coverage."""

import numpy as np

from veilcheck.reconstruct.bayes.chain import Candidates
from veilcheck.reconstruct.bayes.channel import Channel
from veilcheck.reconstruct.bayes.prior import even_sample
from veilcheck.sanitize.arrays import Floats, Mask, WordIds
from veilcheck.sanitize.mechanism import WordMechanism

CANDIDATES = 32
_TAIL_SAMPLE = 128
_OUTPUTS_AT_ONCE = 128


class Coverage:
    """The attacker's words: the table's, and one for every token that it lacks, which is `[unk]` if it has that."""

    def __init__(self, mechanism: WordMechanism) -> None:
        vectors = mechanism.vectors
        self._index, self._table_size = vectors.index, len(vectors)
        self.unknown = vectors.unknown if vectors.unknown >= 0 else len(vectors)
        self.size = max(len(vectors), self.unknown + 1)
        self._drawn = vectors.unknown < 0 and mechanism.unknown_in_paper == "uniform"
        self._bypasses = np.array([*map(mechanism.passes, vectors.words), True])[: self.size]

    def ids(self, tokens: list[str]) -> WordIds:
        return np.fromiter((self._index.get(token, self.unknown) for token in tokens), np.int64, len(tokens))

    def is_outside(self, words: WordIds) -> WordIds:
        """Whether each word stands for a token that was let through although the table lacks it."""
        return np.asarray(words >= self._table_size)

    def bypasses(self, words: WordIds) -> Mask:
        """Whether the coverage lets each word through without noise."""
        return self._bypasses[words]

    def log_likelihood(self, channel: Channel, inputs: WordIds, outputs: WordIds, epsilon: float) -> Floats:
        last = self._table_size - 1
        law = channel.log_likelihood(np.minimum(inputs, last), np.minimum(outputs, last), epsilon)
        if self.size == self._table_size:
            return law
        law = np.where(self._bypasses[inputs] | (outputs > last), np.where(inputs == outputs, 0, -np.inf), law)
        return np.where((inputs > last) & (outputs <= last), -np.log(last + 1), law) if self._drawn else law

    def near(self, channel: Channel, outputs: WordIds, epsilon: float) -> WordIds:
        found = channel.near(np.minimum(outputs, self._table_size - 1), epsilon)
        return np.column_stack([found, outputs, np.full(len(outputs), self.unknown)])


class Shortlist:
    """Weighs the commonest words and each output's near ones exactly, and all others by a sample."""

    def __init__(self, channel: Channel, coverage: Coverage, unigram: Floats) -> None:
        self._channel, self._coverage, self._unigram = channel, coverage, unigram
        self._common = np.argsort(-unigram, kind="stable")[: max(CANDIDATES, channel.common_words)]
        self._is_common = np.isin(np.arange(len(unigram)), self._common)
        rare = np.where(self._is_common, 0, unigram)
        self._tail, counts = np.unique(even_sample(rare, _TAIL_SAMPLE if rare.any() else 0), return_counts=True)
        self._tail_weights = counts * rare.sum() / _TAIL_SAMPLE
        self._tail_slots = np.full(len(unigram), len(self._tail))
        self._tail_slots[self._tail] = np.arange(len(self._tail))
        self.width = min(CANDIDATES, len(unigram))

    def candidates(self, outputs: WordIds, epsilon: float) -> Candidates:
        distinct, rows = np.unique(outputs, return_inverse=True)
        starts = range(0, len(distinct), _OUTPUTS_AT_ONCE)
        blocks = [self._block(distinct[start : start + _OUTPUTS_AT_ONCE], epsilon) for start in starts]
        return Candidates(*(np.concatenate(parts)[rows] for parts in zip(*blocks, strict=True)))

    def _block(self, outputs: WordIds, epsilon: float) -> Candidates:
        near = np.sort(self._coverage.near(self._channel, outputs, epsilon), axis=1)
        weighed_elsewhere = self._is_common[near] | (np.diff(near, axis=1, prepend=-1) == 0)
        shared = np.concatenate([self._common, self._tail])[None]
        with np.errstate(divide="ignore"):
            logs = [self._coverage.log_likelihood(self._channel, x, outputs[:, None], epsilon) for x in (near, shared)]
        law = np.hstack([np.where(weighed_elsewhere, -np.inf, logs[0]), logs[1]])
        law = np.exp(law - np.maximum(law.max(axis=1, keepdims=True), -1e300))

        words = np.hstack([near, np.broadcast_to(self._common, (len(near), len(self._common)))])
        law, tail_law = np.hsplit(law, [words.shape[1]])
        in_tail = np.ones((len(near), len(self._tail) + 1), bool)
        in_tail[np.arange(len(near))[:, None], self._tail_slots[near]] = False
        joint = law * self._unigram[words]
        total = joint.sum(axis=1) + (tail_law * in_tail[:, :-1]) @ self._tail_weights

        # The output itself is always a candidate, since every other is judged against it.
        rank = np.where((words == outputs[:, None]) & (joint > 0), np.inf, joint)
        best = np.argpartition(-rank, self.width - 1, axis=1)[:, : self.width]
        words, law, joint = (np.take_along_axis(each, best, axis=1) for each in (words, law, joint))
        used = joint > 0
        others = np.maximum(1 - (self._unigram[words] * used).sum(axis=1), 1e-9)
        rest = np.maximum(total - joint.sum(axis=1), 0) / others
        return Candidates(np.where(used, words, -1), np.column_stack([law, rest]))
