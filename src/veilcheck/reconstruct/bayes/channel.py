"""What the attacker knows of a mechanism: how likely each input makes an output."""

from typing import Protocol

import numpy as np

from veilcheck.sanitize.arrays import Floats, Matrix, WordIds


class Channel(Protocol):
    common_words: int
    """How many of the commonest words it can afford to weigh against every output."""

    def near(self, outputs: WordIds, epsilon: float) -> WordIds:
        """A row for each output, of inputs that give it unusually often. Repeats are allowed."""
        ...

    def log_likelihood(self, inputs: WordIds, outputs: WordIds, epsilon: float) -> Floats:
        """ln P(output | input). `outputs` is a column, and `inputs` has a row for each output, or one for all."""
        ...


class Geometry:
    """Distances in float32, by a matrix product where all outputs share their inputs."""

    def __init__(self, matrix: Matrix) -> None:
        self._centred = matrix - matrix.mean(axis=0)
        self.squared_radii = np.vecdot(self._centred, self._centred)

    def squared_distances(self, inputs: WordIds, outputs: WordIds) -> Matrix:
        points = self._centred[outputs[:, 0]]
        if len(inputs) == 1:
            products = points @ self._centred[inputs[0]].T
        else:
            products = np.vecdot(self._centred[inputs], points[:, None])
        squares = self.squared_radii[inputs] + self.squared_radii[outputs] - 2 * products
        return np.asarray(np.maximum(squares, 0) * (inputs != outputs))
