"""CMP with noise that is stretched along the directions in which words vary most."""

from typing import Annotated

import numpy as np
from pydantic import Field

from veilcheck.base.errors import InputError
from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.streams import Streams
from veilcheck.sanitize.vectors.table import Vectors


class Mahalanobis(WordMechanism):
    """The regularized Mahalanobis mechanism (Xu et al., 2020). `lambda_` lies in [0, 1], and 0 gives CMP."""

    metric = "the regularized Mahalanobis distance between the words' vectors"

    def __init__(
        self,
        vectors: Vectors,
        *,
        lambda_: Annotated[float, Field(ge=0, le=1, description="how far the noise follows the covariance.")] = 0.2,
    ) -> None:
        super().__init__(vectors)
        # Kept on disk, so that every job uses the same bits, whatever its threads.
        (covariance,) = vectors.derive("covariance", None, lambda: (np.atleast_2d(np.cov(vectors.matrix.T)),))
        covariance = covariance * vectors.dimension / np.trace(covariance)
        spread, axes = np.linalg.eigh(lambda_ * covariance + (1 - lambda_) * np.eye(vectors.dimension))
        if not spread[0] > 1e-9:
            raise InputError("The vectors do not vary in every direction, so mahalanobis needs a lambda below 1.")
        self._stretch = (axes * np.sqrt(spread)) @ axes.T
        self._shrink = (axes / np.sqrt(spread)) @ axes.T

    def perturb(self, words: WordIds, epsilon: Floats, streams: Streams) -> WordIds:
        noise = streams.multivariate_laplace(epsilon, self.vectors.dimension) @ self._stretch
        return self.vectors.nearest(self.vectors[words] + noise)

    def distance(self, first: WordIds, second: WordIds) -> Floats:
        return np.asarray(np.linalg.norm((self.vectors[first] - self.vectors[second]) @ self._shrink, axis=-1))
