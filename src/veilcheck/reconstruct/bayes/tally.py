"""Counts of simulated pairs, which show structure that word distances do not, such as a table of synonyms."""

import numpy as np
from scipy.sparse import csr_array

from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.streams import Streams
from veilcheck.sanitize.word.cmp import Cmp
from veilcheck.sanitize.word.mahalanobis import Mahalanobis
from veilcheck.sanitize.word.vickrey import Vickrey

_GEOMETRIC = (Cmp, Mahalanobis, Vickrey)
"""Distances describe these well, and they are slow to draw from."""
_TRIAL_WORDS = 400
_CONCENTRATED = 0.02
_DRAWS_A_WORD = 16
_FEWEST_DRAWS = 100_000
_DRAWS_AT_ONCE = 8192
_SOURCES = 64


def simulate(mechanism: WordMechanism, words: WordIds, epsilon: float, seed: int) -> WordIds:
    """The attacker's own run of the mechanism. Its noise has nothing to do with the noise under attack."""
    outputs = []
    for start in range(0, len(words), _DRAWS_AT_ONCE):
        block = words[start : start + _DRAWS_AT_ONCE].copy()
        key = int(np.random.SeedSequence([seed, len(words), start]).generate_state(1)[0])
        outputs.append(mechanism.perturb(block, np.full(len(block), epsilon), Streams.seeded(key, len(block))))
    return np.concatenate(outputs).astype(np.int64)


class Tally:
    """The observed P(output | input), from as many draws for every word."""

    def __init__(self, mechanism: WordMechanism, epsilon: float, seed: int) -> None:
        size = len(mechanism.vectors)
        draws = max(_DRAWS_A_WORD, _FEWEST_DRAWS // size)
        inputs = np.tile(np.arange(size), draws)
        outputs = simulate(mechanism, inputs, epsilon, seed)
        self.shares = csr_array((np.full(len(inputs), 1 / draws), (outputs, inputs)), shape=(size, size))
        """A row for each output."""
        self.shares.sum_duplicates()

    def law(self, inputs: WordIds, outputs: WordIds) -> Floats:
        rows, columns = np.broadcast_arrays(outputs, inputs)
        return np.asarray(self.shares[rows.ravel(), columns.ravel()].reshape(rows.shape))

    def sources(self, outputs: WordIds) -> WordIds:
        """The inputs that gave each output most often."""
        found = np.repeat(outputs[:, None], _SOURCES, axis=1)
        for row, output in zip(found, outputs, strict=True):
            seen = slice(*self.shares.indptr[output : output + 2])
            best = self.shares.indices[seen][np.argsort(-self.shares.data[seen], kind="stable")[:_SOURCES]]
            row[: len(best)] = best
        return found


class Tallies:
    def __init__(self, mechanism: WordMechanism, seed: int) -> None:
        self._mechanism, self._seed = mechanism, seed
        self.neighbours, _ = mechanism.vectors.neighbours()
        self._made: dict[float, Tally | None] = {}

    def at(self, epsilon: float) -> Tally | None:
        """None where counting is no use, because two draws for one word hardly ever give the same other word."""
        if epsilon not in self._made:
            worth_it = type(self._mechanism) not in _GEOMETRIC and self._is_concentrated(epsilon)
            self._made[epsilon] = Tally(self._mechanism, epsilon, self._seed) if worth_it else None
        return self._made[epsilon]

    def _is_concentrated(self, epsilon: float) -> bool:
        words = np.linspace(0, len(self._mechanism.vectors) - 1, _TRIAL_WORDS).astype(np.int64)
        first, second = np.split(simulate(self._mechanism, np.tile(words, 2), epsilon, self._seed), 2)
        return bool(np.mean((first == second) & (first != words)) > _CONCENTRATED)

    def near(self, outputs: WordIds, epsilon: float) -> WordIds:
        tally = self.at(epsilon)
        return np.hstack([self.neighbours[outputs], *([tally.sources(outputs)] if tally else [])])
