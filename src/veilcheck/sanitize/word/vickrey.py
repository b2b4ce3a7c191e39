"""CMP's noise, then one of the two nearest words."""

from typing import Annotated

import numpy as np
from pydantic import Field

from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.streams import Streams
from veilcheck.sanitize.vectors.table import Vectors


class Vickrey(WordMechanism):
    """The Vickrey mechanism (Xu et al., 2021). `t` lies in [0, 1]: 0 gives the nearest word, and 1 the second."""

    def __init__(
        self,
        vectors: Vectors,
        *,
        t: Annotated[float, Field(ge=0, le=1, description="the lean towards the second nearest word.")] = 0.5,
    ) -> None:
        super().__init__(vectors)
        self.t = t

    def perturb(self, words: WordIds, epsilon: Floats, streams: Streams) -> WordIds:
        noise = streams.multivariate_laplace(epsilon, self.vectors.dimension)
        # The input stays a candidate. A word that can never come back gives itself away by its absence.
        pair, distances = self.vectors.closest(self.vectors[words] + noise, 2)
        first, second = (1 - self.t) * distances[:, 1], self.t * distances[:, 0]
        return np.where(streams.uniform() * (first + second) < first, pair[:, 0], pair[:, 1])
