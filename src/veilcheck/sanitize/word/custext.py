"""CusText: the exponential mechanism inside a small cluster of similar words."""

import hashlib
from typing import Annotated

import numpy as np
from pydantic import Field

from veilcheck.base.array_cache import Arrays
from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.settings import Frequencies
from veilcheck.sanitize.streams import Streams
from veilcheck.sanitize.vectors.frequencies import frequency_order
from veilcheck.sanitize.vectors.remaining import Remaining
from veilcheck.sanitize.vectors.table import Vectors


class CusText(WordMechanism):
    """CusText (Chen et al., 2023), with disjoint clusters. The similarity is 1 − distance / the cluster's diameter."""

    notion = "differential privacy inside a cluster of words"
    metric = "1 between two words of one cluster, and without bound between clusters"
    weakness = "CusText discloses each word's cluster of similar words, at any ε."

    def __init__(
        self,
        vectors: Vectors,
        *,
        frequencies: Frequencies = None,
        cluster_size: Annotated[int, Field(ge=2, le=256, description="the words in a cluster.")] = 20,
    ) -> None:
        super().__init__(vectors)
        order = frequency_order(vectors, frequencies)
        key = [cluster_size, hashlib.sha256(order.tobytes()).hexdigest()]
        self.clusters, self._members, self._gaps = vectors.derive(
            "clusters", key, lambda: _cluster(vectors, order, cluster_size)
        )
        self._slots = (self._members[self.clusters] == np.arange(len(vectors))[:, None]).argmax(axis=1)
        self.exempt = (f"Each word's cluster of about {cluster_size} similar words is disclosed, at any ε.",)

    def perturb(self, words: WordIds, epsilon: Floats, streams: Streams) -> WordIds:
        slots = streams.choose(np.exp(-epsilon[:, None] * self._gaps[words] / 2))
        return np.asarray(self._members[self.clusters[words], slots])

    def distance(self, first: WordIds, second: WordIds) -> Floats:
        return np.where(self.clusters[first] == self.clusters[second], first != second, np.inf)

    def log_law(self, inputs: WordIds, outputs: WordIds, epsilon: Floats | float) -> Floats:
        rate = -np.asarray(epsilon, np.float64) / 2
        total = np.exp(rate[..., None] * self._gaps[inputs]).sum(axis=-1)
        inside = rate * self._gaps[inputs, self._slots[outputs]] - np.log(total)
        return np.where(self.clusters[inputs] == self.clusters[outputs], inside, -np.inf)


def _cluster(vectors: Vectors, order: WordIds, size: int) -> Arrays:
    """Each word's cluster, each cluster's words, and 1 − each word's similarity to those (infinite as padding)."""
    remaining = Remaining(vectors, vectors.neighbours()[0])
    groups = []
    for word in order:
        if remaining.left < 2 * size:
            break
        if remaining.free[word]:
            remaining.take(np.array([word]))
            groups.append(np.append(word, remaining.take_nearest(word, size - 1)))
    groups.append(np.flatnonzero(remaining.free))
    clusters = np.empty(len(vectors), np.int64)
    members = np.full((len(groups), len(groups[-1])), -1)
    gaps = np.full((len(vectors), len(groups[-1])), np.inf)
    for number, group in enumerate(groups):
        distances = vectors.distance(group[:, None], group[None, :])
        clusters[group], members[number, : len(group)] = number, group
        gaps[group, : len(group)] = distances / (distances.max() or 1)
    return clusters, members, gaps
