"""Observations in, estimates with 95% intervals out."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000
VALUE_COLUMNS = ("value", "low", "high", "sd", "n", "missing", "flags")
LARGELY_UNSCORED = "largely_unscored"
"""The flag of an estimate that lacks more than `TOLERATED_SHARE` of its observations."""
TOLERATED_SHARE = 0.1
"""The share of rows that may be lost before a figure is flagged."""
_GROUPS = 1024

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Columns = dict[str, NDArray[Any]]
Bounds = tuple[float, float] | None
Record = dict[str, Any]
"""Some columns of a row of a summary."""


@dataclass(frozen=True)
class Estimate:
    """`n` and `missing` count observations, so a document counts once for each repeat. `sd` is over repeats."""

    value: float
    low: float
    high: float
    sd: float
    n: int
    missing: int

    @classmethod
    def undefined(cls, n: int, missing: int) -> "Estimate":
        return cls(np.nan, np.nan, np.nan, np.nan, n, missing)

    def record(self, flags: Iterable[str] = ()) -> Record:
        """The value columns of a summary."""
        unscored = self.n == 0 or self.missing > TOLERATED_SHARE * (self.n + self.missing)
        raised = {*flags, LARGELY_UNSCORED} if unscored else {*flags}
        return {**vars(self), "flags": ";".join(sorted(raised - {""}))}


class Resamples(NamedTuple):
    """How often each group of observations is drawn (a row a resample), and each observation's group."""

    weights: Floats
    groups: Integers

    def total(self, values: NDArray[Any]) -> Floats:
        """The sum of the drawn observations' values, in each resample."""
        return self.weights @ np.bincount(self.groups, values, self.weights.shape[1])

    def mean(self, values: NDArray[Any], weight: NDArray[Any]) -> Floats:
        return self.total(values * weight) / self.total(weight)


Statistic = Callable[[Columns, Resamples], Floats]
"""Maps observations to a value for each resample."""


def mean(columns: Columns, resamples: Resamples) -> Floats:
    return resamples.mean(columns["value"], columns["weight"])


@dataclass(frozen=True, eq=False)
class Observations:
    """The values of documents or conversations, as columns of equal length.

    `position` numbers what was observed, and pairs it with other observations. Those of one `cluster` are resampled
    together. The other columns are `repeat`, `value`, `weight`, `ok` and whatever the statistic reads.
    """

    columns: Columns
    statistic: Statistic = mean

    def where(self, mask: NDArray[np.bool_]) -> Self:
        return self if mask.all() else replace(self, columns={name: data[mask] for name, data in self.columns.items()})

    def within(self, positions: Integers) -> Self:
        return self.where(np.isin(self.columns["position"], positions))

    @cached_property
    def scored(self) -> Self:
        """A document of no weight, such as one without identifiers, is neither scored nor missing."""
        return self.where(self.columns["ok"] & (self.columns["weight"] > 0))

    @property
    def asked(self) -> int:
        return len(self.scored.columns["ok"]) + int((~self.columns["ok"]).sum())

    @cached_property
    def positions(self) -> Integers:
        return _distinct(self.columns["position"])

    @cached_property
    def clusters(self) -> Integers:
        return _distinct(self.columns["cluster"])

    @cached_property
    def repeats(self) -> dict[int, Self]:
        """Each repeat's own observations, if there are several."""
        repeats = _distinct(self.columns["repeat"])
        return {int(repeat): self.where(self.columns["repeat"] == repeat) for repeat in repeats if len(repeats) > 1}

    @cached_property
    def value(self) -> Floats:
        """The statistic on the observations as they are, in an array of one."""
        return self.statistic(self.columns, Resamples(np.ones((1, 1)), np.zeros(len(self.columns["ok"]), np.intp)))

    @cached_property
    def draws(self) -> Floats:
        """The statistic on the observations as they are, and then on each resample of their clusters.

        Up to `_GROUPS` clusters, each is its own group. More are dealt into that many groups. Those are as independent
        as the clusters, so the interval is the same, and its cost stops growing with the corpus.
        """
        groups = np.searchsorted(self.clusters, self.columns["cluster"]) % _GROUPS
        return self.statistic(self.columns, Resamples(_weights(min(len(self.clusters), _GROUPS)), groups))

    def beside(self, first: Self, repeat: int) -> Self:
        """What one repeat of `first` is compared with."""
        return self.within(first.repeats[repeat].positions)


def estimate(
    observations: Sequence[Observations], formula: Callable[..., Floats] = lambda values: values, bounds: Bounds = None
) -> Estimate:
    """Estimate a formula of several statistics by a bootstrap, on the positions that all scored and the same resamples.

    The figure is about the first: `n` and `missing` count its observations. `bounds` is the range of one observation's
    part in a mean; see `widen_interval`.
    """
    shared = reduce(lambda some, others: some[np.isin(some, others)], [one.scored.positions for one in observations])
    first, *others = (one.scored.within(shared) for one in observations)
    n = len(first.columns["ok"])
    missing = observations[0].asked - n
    if n == 0:
        return Estimate.undefined(n, missing)
    with np.errstate(divide="ignore", invalid="ignore"):
        draws = formula(first.draws, *(other.draws for other in others))
        repeats = [
            formula(part.value, *(other.beside(first, repeat).value for other in others))[0]
            for repeat, part in first.repeats.items()
        ]
    value, resampled = float(draws[0]), draws[1:][np.isfinite(draws[1:])]
    if not np.isfinite(value):
        return Estimate.undefined(n, missing)
    low = high = np.nan
    if len(first.clusters) > 1 and len(resampled):
        low, high = np.quantile(resampled, [0.025, 0.975])
        low, high = min(low, value), max(high, value)
    if bounds is not None:
        floor, ceiling = widen_interval(value, len(first.clusters), *bounds)
        low, high = np.fmin(low, floor), np.fmax(high, ceiling)
    sd = float(np.std(repeats, ddof=1)) if repeats else np.nan
    return Estimate(value, float(low), float(high), sd, n, missing)


def difference(observations: Observations, baseline: Observations, bounds: Bounds = None) -> Estimate:
    """The paired difference of two statistics whose observations lie within `bounds`."""
    return estimate([observations, baseline], np.subtract, bounds and (bounds[0] - bounds[1], bounds[1] - bounds[0]))


def _distinct(numbers: Integers) -> Integers:
    return np.flatnonzero(np.bincount(numbers))


@lru_cache(maxsize=16)
def _weights(groups: int) -> Floats:
    """A row of ones, and then the resamples. The seed is fixed, so that a summary can be made again."""
    drawn = np.random.default_rng(0).integers(groups, size=(RESAMPLES, groups)) + np.arange(RESAMPLES)[:, None] * groups
    counts = np.bincount(drawn.ravel(), minlength=RESAMPLES * groups).reshape(RESAMPLES, groups)
    weights = np.vstack([np.ones(groups), counts]).astype(np.float64)
    weights.flags.writeable = False
    return weights


def widen_interval(value: float, clusters: int, least: float, most: float) -> tuple[float, float]:
    """The narrowest interval that a sample of this size can justify.

    A bootstrap of ten conversations without a leak gives [0, 0], which reads as proof of safety. Yet a kind of case
    with a share of up to 1 - 0.025^(1/n) is absent from one such sample in forty, and it may lie at either bound.
    """
    unseen = 1 - 0.025 ** (1 / clusters)
    return value - unseen * (value - least), value + unseen * (most - value)


def sample_order(ids: Iterable[str]) -> list[str]:
    """Ids in a shuffled order that depends on the ids alone. A sample is its first N, so smaller ones nest."""
    return sorted(ids, key=lambda name: hashlib.sha256(f"sample:{name}".encode()).digest())
