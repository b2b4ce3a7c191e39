"""Noise. Each document draws from a stream of its own, so batches, threads and row order change nothing."""

import hashlib
import json
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from veilcheck.base.devices import threads
from veilcheck.sanitize.arrays import Floats, Mask, WordIds

_WORTH_THREADS = 1 << 18
"""Values in one draw."""


class Streams:
    """Random draws for a batch of tokens: one row a token, each from its own document's generator.

    For a seeded result to be the same in any batch, the draws made for a token may depend on its own document alone.
    To draw for only some tokens, as a rejection sampler does, use `select`.
    """

    def __init__(self, generators: Sequence[np.random.Generator], owners: WordIds) -> None:
        """`owners` gives each token's place in `generators`, in rising order."""
        self._generators = generators
        self._owners = owners
        used, counts = np.unique(owners, return_counts=True)
        self._shares = [(generators[owner], count) for owner, count in zip(used.tolist(), counts.tolist(), strict=True)]
        self._shares = self._shares or [(np.random.default_rng(), 0)]  # It gives empty draws their shape.

    @classmethod
    def seeded(cls, seed: int | None, tokens: int) -> Self:
        """One stream for this many tokens, to simulate or test a mechanism."""
        return cls([np.random.default_rng(seed)], np.zeros(tokens, np.int64))

    def select(self, tokens: Mask) -> "Streams":
        """The streams of the tokens where the mask is true."""
        return Streams(self._generators, self._owners[tokens])

    def draw(self, sample: Callable[[np.random.Generator, int], NDArray[Any]]) -> NDArray[Any]:
        """Any distribution: `streams.draw(lambda random, count: random.gumbel(size=count))`."""
        return np.concatenate([sample(generator, count) for generator, count in self._shares])

    def uniform(self, *shape: int) -> Floats:
        """Uniform on [0, 1), of shape (tokens, *shape)."""
        return self.draw(lambda random, count: random.random((count, *shape)))

    def normal(self, *shape: int) -> Floats:
        # Beside a search on a GPU, this is the slow part. NumPy can fill each document's rows on another thread.
        noise = np.empty((len(self._owners), *shape))
        generators, counts = zip(*self._shares, strict=True)
        parts = np.split(noise, np.cumsum(counts)[:-1])
        with ThreadPoolExecutor(threads()) as pool:
            each = pool.map if threads() > 1 and noise.size >= _WORTH_THREADS else map
            list(each(lambda random, part: random.standard_normal(out=part), generators, parts))
        return noise

    def exponential(self, *shape: int) -> Floats:
        return self.draw(lambda random, count: random.standard_exponential((count, *shape)))

    def integers(self, below: int, *shape: int) -> WordIds:
        return self.draw(lambda random, count: random.integers(below, size=(count, *shape)))

    def choose(self, weights: Floats) -> WordIds:
        """A column for each row, in proportion to the row's weights."""
        total = weights.cumsum(axis=1)
        return np.asarray((total > (self.uniform() * total[:, -1])[:, None]).argmax(axis=1))

    def multivariate_laplace(self, epsilon: Floats, dimension: int) -> Floats:
        """Noise with a density in proportion to exp(-ε·|z|): a uniform direction times a Gamma(D, 1/ε) length."""
        noise = self.normal(dimension)
        length = self.draw(lambda random, count: random.standard_gamma(dimension, count)) / epsilon
        noise *= (length / np.sqrt(np.vecdot(noise, noise)))[:, None]
        return noise


class Keys:
    """Gives each document the secret from which its noise grows."""

    def __init__(self, seed: int | None, stream: str) -> None:
        self._seed = seed
        self._stream = stream
        self._seen: Counter[bytes] = Counter()

    def next(self, name: str, text: str) -> int:
        """Fresh entropy, or with a seed a hash that no other document shares, not even a repeat of this one."""
        if self._seed is None:
            return secrets.randbits(256)
        document = hashlib.sha256(json.dumps([self._seed, self._stream, name, text]).encode()).digest()
        self._seen[document] += 1
        return int.from_bytes(hashlib.sha256(b"%s%d" % (document, self._seen[document])).digest())


def generator(key: int, piece: int) -> np.random.Generator:
    """The stream of one piece of a document."""
    return np.random.Generator(np.random.PCG64DXSM(np.random.SeedSequence(key, spawn_key=(piece,))))
