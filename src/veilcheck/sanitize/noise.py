"""The noise of a corpus's one summary. OpenDP sets its scale, and draws it unless there is a seed."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from veilcheck.base.errors import InputError
from veilcheck.sanitize.arrays import Floats

_ROUNDING = 1e-9


class Noise:
    """What `CorpusMechanism.summarize` may spend: `epsilon` and `delta`, once.

    `gaussian` keeps the account. A mechanism with noise of its own draws it from `generator`, and keeps its own.
    For a control, which has no data to protect, `epsilon` is infinite and nothing is added.
    """

    def __init__(self, epsilon: float | None, delta: float, generator: np.random.Generator, *, seeded: bool) -> None:
        self.epsilon, self.delta, self.generator = epsilon, delta, generator
        self._seeded, self._spent = seeded, 0.0

    @property
    def scale(self) -> float:
        """The σ of `gaussian`, for a sensitivity of 1 and the whole budget."""
        if self.epsilon is None:
            raise InputError("This mechanism adds noise, so it needs an ε. Add, for example, epsilons: [4].")
        return gaussian_scale(self.epsilon, self.delta)

    def gaussian(self, values: ArrayLike, sensitivity: float = 1.0, share: float = 1.0) -> Floats:
        """The values, each with noise of σ = `scale` × `sensitivity` / √`share`.

        Adding or removing one unit must not change their shape, nor move them by more than `sensitivity` in L2 norm.
        The shares of all calls may add up to 1.
        """
        if not (0 < sensitivity < math.inf and 0 < share <= 1 + _ROUNDING - self._spent):
            raise InputError(
                f"noise.gaussian takes a sensitivity above 0, and shares that add up to 1 at most. It got "
                f"{sensitivity:g} and {share:g}, after shares of {self._spent:g}."
            )
        self._spent += share
        exact = np.array(values, np.float64)
        if not np.isfinite(exact).all():
            raise InputError("noise.gaussian got a value that is not finite, which no noise can hide.")
        return self._add(exact, self.scale * sensitivity / math.sqrt(share)) if self.scale else exact

    def _add(self, exact: Floats, sigma: float) -> Floats:
        if self._seeded:
            return exact + self.generator.normal(0, sigma, exact.shape)
        return np.reshape(_measurement(sigma)(exact.ravel().tolist()), exact.shape)


@cache
def gaussian_scale(epsilon: float, delta: float) -> float:
    """The least σ for which OpenDP proves (ε, δ) at a sensitivity of 1. Its account, in zCDP, adds shares exactly."""
    if epsilon == math.inf:
        return 0.0
    import opendp.prelude as dp

    def suffices(sigma: float) -> bool:
        approximate: Any = dp.c.make_fix_delta(dp.c.make_zCDP_to_approxDP(_measurement(sigma)), delta)
        return bool(approximate.map(1.0)[0] <= epsilon)

    return float(dp.binary_search(suffices, T=float))


def _measurement(sigma: float) -> Any:
    """It samples exactly, from the system's secure generator, so the last bits of a float give nothing away."""
    import opendp.prelude as dp

    dp.enable_features("contrib")
    return dp.m.make_gaussian(dp.vector_domain(dp.atom_domain(T=float, nan=False)), dp.l2_distance(T=float), sigma)
