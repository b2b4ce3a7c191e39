"""Observations in, estimates with 95% intervals out."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from veilcheck.base.rewriter import Status

if TYPE_CHECKING:
    import pandas as pd

RESAMPLES = 1000
VALUE_COLUMNS = ("value", "low", "high", "sd", "n", "missing", "flags")
LARGELY_UNSCORED = "largely_unscored"
"""The flag of an estimate that lacks more than `TOLERATED_SHARE` of its observations."""
TOLERATED_SHARE = 0.1
"""The share of rows that may be lost before a figure is flagged."""
_GROUPS = 1024
_WEIGHTS_AT_ONCE = 2_000_000

Floats = NDArray[np.float64]
Observations: TypeAlias = "pd.DataFrame"
"""A row for each value of one document or transcript: `id`, `value`, `status`, and perhaps `repeat` and more."""
Statistic = Callable[[Observations, Floats], Floats]
"""Maps observations and a matrix of weights (a row a resample, a column an observation) to a value a resample."""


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

    def row(self, flags: Iterable[str] = ()) -> dict[str, Any]:
        """The value columns of a summary."""
        unscored = self.n == 0 or self.missing > TOLERATED_SHARE * (self.n + self.missing)
        raised = {*flags, LARGELY_UNSCORED} if unscored else {*flags}
        return {**vars(self), "flags": ";".join(sorted(raised - {""}))}


def mean(observations: Observations, weights: Floats) -> Floats:
    values: Floats = observations["value"].to_numpy(float)
    return np.asarray(weights @ values / weights.sum(axis=1))


def median(observations: Observations, weights: Floats) -> Floats:
    values: Floats = observations["value"].to_numpy(float)
    order = np.argsort(values)
    below = weights[:, order].cumsum(axis=1)
    half = below[:, -1:] / 2
    return np.asarray(
        (values[order][(below >= half).argmax(axis=1)] + values[order][(below > half).argmax(axis=1)]) / 2
    )


def estimate(
    observations: Observations,
    statistic: Statistic = mean,
    *,
    versus: "Observations | None" = None,
    cluster: str = "id",
    bounds: tuple[float, float] | None = None,
) -> Estimate:
    """Estimate a statistic, or its paired difference from `versus`, by a bootstrap over the `cluster` column.

    Observations that are not `ok` are counted and left out. A difference uses the ids that both sides scored.
    `bounds` is the range of a mean's observations; see `_allow_for_the_unseen`.
    """
    import pandas as pd

    sides = [_scored(side) for side in ([observations] if versus is None else [observations, versus])]
    if versus is not None:
        shared = set(sides[0]["id"]) & set(sides[1]["id"])
        sides = [side[side["id"].isin(shared)] for side in sides]
    n = len(sides[0])
    if n == 0:
        return Estimate.undefined(0, len(observations))
    clusters = pd.Index(sorted({name for side in sides for name in side[cluster]}))
    weights, groups = resample(len(clusters))

    def evaluate(parts: list[Observations], rows: Floats) -> Floats:
        values = [statistic(part, rows[:, groups[clusters.get_indexer(part[cluster])]]) for part in parts]
        return values[0] if versus is None else values[0] - values[1]

    block = max(1, _WEIGHTS_AT_ONCE // n)
    with np.errstate(divide="ignore", invalid="ignore"):
        draws = np.concatenate([evaluate(sides, weights[row : row + block]) for row in range(0, len(weights), block)])
    repeats = [
        evaluate([part, *(side[side["id"].isin(part["id"])] for side in sides[1:])], weights[:1])[0]
        for _, part in (sides[0].groupby("repeat") if "repeat" in sides[0] else ())
    ]
    if bounds is not None and versus is not None:
        bounds = difference_bounds(bounds)
    return conclude(draws, repeats, clusters=len(clusters), n=n, missing=len(observations) - n, bounds=bounds)


def resample(clusters: int) -> tuple[Floats, NDArray[np.intp]]:
    """How often each group of clusters is drawn (a row a resample, after a row of ones), and each cluster's group.

    Up to `_GROUPS` clusters, each is its own group. More are dealt into that many groups. Those are as independent as
    the clusters, so the interval is the same, and its cost stops growing with the corpus.
    """
    return _weights(min(clusters, _GROUPS)), np.arange(clusters) % _GROUPS


def conclude(
    draws: Floats,
    repeats: Sequence[float],
    *,
    clusters: int,
    n: int,
    missing: int,
    bounds: tuple[float, float] | None = None,
) -> Estimate:
    """The estimate of a statistic that was evaluated on each row of `resample`'s weights, and on each repeat alone."""
    value, resampled = float(draws[0]), draws[1:][np.isfinite(draws[1:])]
    if not np.isfinite(value):
        return Estimate.undefined(n, missing)
    low = high = np.nan
    if clusters > 1 and len(resampled):
        low, high = np.quantile(resampled, [0.025, 0.975])
        low, high = min(low, value), max(high, value)
    if bounds is not None:
        floor, ceiling = _allow_for_the_unseen(value, clusters, *bounds)
        low, high = np.fmin(low, floor), np.fmax(high, ceiling)
    sd = float(np.std(repeats, ddof=1)) if len(repeats) > 1 else np.nan
    return Estimate(value, float(low), float(high), sd, n, missing)


def difference_bounds(bounds: tuple[float, float]) -> tuple[float, float]:
    """The range of a difference between two values that lie within `bounds`."""
    return bounds[0] - bounds[1], bounds[1] - bounds[0]


def _scored(observations: Observations) -> Observations:
    return observations[(observations["status"] == Status.OK) & observations["value"].notna()]


@lru_cache(maxsize=16)
def _weights(groups: int) -> Floats:
    """The seed is fixed, so that a summary can be made again."""
    drawn = np.random.default_rng(0).integers(groups, size=(RESAMPLES, groups)) + np.arange(RESAMPLES)[:, None] * groups
    counts = np.bincount(drawn.ravel(), minlength=RESAMPLES * groups).reshape(RESAMPLES, groups)
    weights = np.vstack([np.ones(groups), counts]).astype(np.float64)
    weights.flags.writeable = False
    return weights


def _allow_for_the_unseen(value: float, clusters: int, least: float, most: float) -> tuple[float, float]:
    """The narrowest interval that a sample of this size can justify.

    A bootstrap of ten conversations without a leak gives [0, 0], which reads as proof of safety. Yet a kind of case
    with a share of up to 1 - 0.025^(1/n) is absent from one such sample in forty, and it may lie at either bound.
    """
    unseen = 1 - 0.025 ** (1 / clusters)
    return value - unseen * (value - least), value + unseen * (most - value)


def sample_order(ids: Iterable[str]) -> list[str]:
    """Ids in a shuffled order that depends on the ids alone. A sample is its first N, so smaller ones nest."""
    return sorted(ids, key=lambda name: hashlib.sha256(f"sample:{name}".encode()).digest())
