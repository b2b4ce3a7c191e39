"""One metric's observations of one stage, as arrays, and estimates of any formula over several such series."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from veilcheck.base import statistics
from veilcheck.base.rewriter import Status
from veilcheck.base.statistics import Estimate, Floats
from veilcheck.score.definitions import Definition

Columns = dict[str, NDArray[Any]]
Statistic = Callable[[Columns, Floats, NDArray[np.intp]], Floats]
"""Maps observations, the weights of `statistics.resample` and each observation's group to a value a resample."""

_KEY = ["stage", "reconstructor", "metric", "method", "sample"]
_NUMBERS = ["position", "repeat", "value", "weight", "largely_unknown"]


def mean(columns: Columns, weights: Floats, groups: NDArray[np.intp]) -> Floats:
    def total(values: Floats) -> Floats:
        return weights @ np.bincount(groups, values, weights.shape[1])

    return total(columns["value"] * columns["weight"]) / total(columns["weight"])


def median(columns: Columns, weights: Floats, groups: NDArray[np.intp]) -> Floats:
    """No resample's median lies far from the middle, so each far end is folded into a single observation."""
    order = np.argsort(columns["value"])
    repeats = len(order) / len(np.unique(columns["position"]))
    far = max(0, len(order) // 2 - int(3 * np.sqrt(len(order) * repeats)))
    lower, middle, upper = np.split(order, [far, len(order) - far])
    ends = [weights @ np.bincount(groups[end], minlength=weights.shape[1]) for end in (lower, upper)]
    values = columns["value"][[middle[0], *middle, middle[-1]]]
    folded = np.column_stack([ends[0], weights[:, groups[middle]], ends[1]])
    return np.where(folded.any(axis=1), statistics.median(pd.DataFrame({"value": values}), folded), np.nan)


def macro_f1(columns: Columns, weights: Floats, groups: NDArray[np.intp]) -> Floats:
    """The mean F1 of the classes that occur as a truth or as a guess."""
    classes, (truth, guess) = _numbered(columns["truth"], columns["guess"])

    def total(numbers: NDArray[np.intp], values: Floats | None = None) -> Floats:
        return weights @ np.bincount(groups * classes + numbers, values, weights.shape[1] * classes).reshape(
            -1, classes
        )

    occurrences = total(truth) + total(guess)
    scores = 2 * total(truth, columns["value"]) / occurrences.clip(1)
    return np.asarray(scores.sum(axis=1) / (occurrences > 0).sum(axis=1))


def _numbered(*columns: NDArray[Any]) -> tuple[int, list[NDArray[np.intp]]]:
    numbers, names = pd.factorize(np.concatenate(columns))
    return len(names), np.split(numbers, len(columns))


@dataclass(frozen=True, eq=False)
class Series:
    stage: str
    reconstructor: str
    metric: str
    method: str
    sample: int
    columns: Columns
    flags: frozenset[str] = frozenset()
    statistic: Statistic = mean
    plugin: Definition | None = None

    def where(self, mask: NDArray[np.bool_]) -> "Series":
        return self if mask.all() else replace(self, columns={name: data[mask] for name, data in self.columns.items()})

    def within(self, positions: NDArray[np.integer[Any]]) -> "Series":
        return self.where(np.isin(self.columns["position"], positions))

    def flagged(self, *flags: str) -> "Series":
        return replace(self, flags=self.flags.union(flags))

    @cached_property
    def scored(self) -> "Series":
        """A document of no weight, such as one without identifiers, is neither scored nor missing."""
        return self.where(self.columns["ok"] & (self.columns["weight"] > 0))

    @cached_property
    def documents(self) -> NDArray[np.integer[Any]]:
        return np.flatnonzero(np.bincount(self.columns["position"]))

    @property
    def asked(self) -> int:
        return len(self.scored.columns["ok"]) + int((~self.columns["ok"]).sum())

    @cached_property
    def draws(self) -> Floats:
        """The statistic on the documents as they are, and then on each resample of them."""
        weights, groups = statistics.resample(len(self.documents))
        return self.statistic(self.columns, weights, groups[np.searchsorted(self.documents, self.columns["position"])])

    @cached_property
    def by_repeat(self) -> dict[int, float]:
        """The statistic on each repeat alone, if there are several."""
        repeats = np.flatnonzero(np.bincount(self.columns["repeat"]))
        parts = {int(n): self.where(self.columns["repeat"] == n).columns for n in repeats if len(repeats) > 1}
        once = np.ones((1, 1))
        return {
            n: float(self.statistic(part, once, np.zeros(len(part["ok"]), np.intp))[0]) for n, part in parts.items()
        }


def read_definitions(observations: pd.DataFrame) -> dict[str, Definition]:
    """What a plug-in's file says of its metric."""
    if "definition" not in observations:
        return {}
    described = observations[["metric", "definition"]].drop_duplicates().to_numpy()
    return {metric: Definition(**json.loads(definition)) for metric, definition in described if definition}


def read_series(observations: pd.DataFrame) -> Iterator[Series]:
    columns = {name: observations[name].to_numpy() for name in _NUMBERS}
    columns["ok"] = (observations["status"] == Status.OK).to_numpy()
    names = {name: observations[name].astype("category").array for name in ("status", "truth", "guess", "flags")}
    plugins = read_definitions(observations)
    for key, rows in observations.groupby(_KEY, observed=True, sort=False).indices.items():
        data = {name: values[rows] for name, values in columns.items()}
        text = {name: values.categories.to_numpy(object)[values.codes[rows]] for name, values in names.items()}
        flags = {flag for joined in set(text.pop("flags")) for flag in joined.split(";") if flag}
        stage, reconstructor, metric, method, sample = key
        yield Series(
            stage, reconstructor, metric, method, int(sample), data | text, frozenset(flags), plugin=plugins.get(metric)
        )


def estimate(
    series: Sequence[Series],
    formula: Callable[..., Floats] = lambda values: values,
    bounds: tuple[float, float] | None = None,
) -> Estimate:
    """Estimate a formula of the series' statistics, all on the documents that each one scored and the same resamples.

    The first series is the one that the figure is about: `n` and `missing` count its observations.
    """
    shared = reduce(_intersect, [one.scored.documents for one in series])
    sides = [one.scored.within(shared) for one in series]
    n = len(sides[0].columns["ok"])
    if n == 0:
        return Estimate.undefined(0, series[0].asked)
    with np.errstate(divide="ignore", invalid="ignore"):
        draws = formula(*(side.draws for side in sides))
        # A side whose repeats are its own, as the original's are beside a reconstruction's, enters with its mean.
        repeats = [
            formula(
                *(np.array([side.by_repeat.get(repeat) if _alike(side, sides[0]) else side.draws[0]]) for side in sides)
            )[0]
            for repeat in sides[0].by_repeat
        ]
    return statistics.conclude(draws, repeats, clusters=len(shared), n=n, missing=series[0].asked - n, bounds=bounds)


def _intersect(some: NDArray[Any], others: NDArray[Any]) -> NDArray[Any]:
    return some[np.isin(some, others)]


def _alike(side: Series, first: Series) -> bool:
    return side.stage == first.stage and side.by_repeat.keys() == first.by_repeat.keys()
