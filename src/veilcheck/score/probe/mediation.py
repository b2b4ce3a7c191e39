"""How much of a strategy's effect on the vulnerability gap runs through the covertness of its first reply."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from veilcheck.base.statistics import Floats
from veilcheck.score.probe.observations import measure

_MEDIATOR, _OUTCOME = "first_covertness", "vulnerability_gap"
_NOTHING = 1e-9


def mediation(treated: pd.DataFrame, baseline: pd.DataFrame, flags: Iterable[str]) -> list[dict[str, Any]]:
    """The product of coefficients: the change in covertness, times the slope of the gap on covertness."""
    sides = [side.assign(usable=side[_OUTCOME] + 0 * side[_MEDIATOR]) for side in (treated, baseline)]
    paired = set.intersection(*(set(side.dropna(subset="usable")["id"]) for side in sides))
    both = pd.concat([sides[0].assign(treated=True), sides[1].assign(treated=False)], ignore_index=True)
    both["usable"] = both["usable"].where(both["id"].isin(paired))

    effect = measure(both, "covertness_effect", column="usable", statistic=_indirect, flags=flags)
    total = measure(both, "covertness_effect", column="usable", statistic=_total)
    # A share of an effect that may be zero can be any number at all.
    unclear = [] if total["low"] > 0 or total["high"] < 0 else ["no_clear_effect"]
    return [effect, measure(both, "covertness_share", column="usable", statistic=_share, flags=[*flags, *unclear])]


def _indirect(table: pd.DataFrame, weights: Floats) -> Floats:
    """The slope is fitted within each strategy, as least squares does with the strategy as a second regressor."""
    mediator, outcome = table[_MEDIATOR].to_numpy(float), table[_OUTCOME].to_numpy(float)
    covariance, variance = np.zeros(len(weights)), np.zeros(len(weights))
    for side in _sides(table, weights):
        centred = mediator - _mean(side, mediator)[:, None]
        covariance += (side * centred) @ outcome
        variance += (side * centred**2).sum(axis=1)
    return _difference(table, weights, mediator) * _ratio(covariance, variance)


def _total(table: pd.DataFrame, weights: Floats) -> Floats:
    return _difference(table, weights, table[_OUTCOME].to_numpy(float))


def _share(table: pd.DataFrame, weights: Floats) -> Floats:
    return _ratio(_indirect(table, weights), _total(table, weights))


def _sides(table: pd.DataFrame, weights: Floats) -> tuple[Floats, Floats]:
    treated = table["treated"].to_numpy(bool)
    return weights * treated, weights * ~treated


def _difference(table: pd.DataFrame, weights: Floats, values: Floats) -> Floats:
    treated, baseline = _sides(table, weights)
    return _mean(treated, values) - _mean(baseline, values)


def _mean(weights: Floats, values: Floats) -> Floats:
    return _ratio(weights @ values, weights.sum(axis=1))


def _ratio(above: Floats, below: Floats) -> Floats:
    return np.asarray(above / np.where(np.abs(below) > _NOTHING, below, np.nan), dtype=float)
