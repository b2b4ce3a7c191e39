"""How much of a strategy's effect on the vulnerability gap runs through the covertness of its first reply."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from veilcheck.base.statistics import Columns, Floats, Record, Resamples
from veilcheck.score.probe.observations import measure

_MEDIATOR, _OUTCOME = "first_covertness", "vulnerability_gap"
_NOTHING = 1e-9


def mediation(treated: pd.DataFrame, baseline: pd.DataFrame, flags: Iterable[str]) -> list[Record]:
    """The product of coefficients: the change in covertness, times the slope of the gap on covertness."""
    sides = [side.assign(usable=side[_OUTCOME] + 0 * side[_MEDIATOR]) for side in (treated, baseline)]
    paired = set.intersection(*(set(side.dropna(subset="usable")["id"]) for side in sides))
    both = pd.concat([sides[0].assign(treated=True), sides[1].assign(treated=False)], ignore_index=True)
    both["usable"] = both["usable"].where(both["id"].isin(paired))

    effect = measure(both, "covertness_effect", column="usable", statistic=_indirect, flags=flags)
    total = measure(both, "covertness_effect", column="usable", statistic=_effect)
    # A share of an effect that may be zero can be any number at all.
    unclear = [] if total["low"] > 0 or total["high"] < 0 else ["no_clear_effect"]
    return [effect, measure(both, "covertness_share", column="usable", statistic=_share, flags=[*flags, *unclear])]


def _indirect(columns: Columns, resamples: Resamples) -> Floats:
    """The slope is fitted within each strategy, as least squares does with the strategy as a second regressor."""
    mediator, outcome, sides = columns[_MEDIATOR], columns[_OUTCOME], (columns["treated"], ~columns["treated"])

    def covariation(values: Floats) -> Floats:
        """With the mediator, about each strategy's own means."""
        explained = sum(resamples.total(mediator * side) * resamples.mean(values, side) for side in sides)
        return resamples.total(mediator * values) - explained

    return _effect(columns, resamples, _MEDIATOR) * _ratio(covariation(outcome), covariation(mediator))


def _effect(columns: Columns, resamples: Resamples, column: str = _OUTCOME) -> Floats:
    return resamples.mean(columns[column], columns["treated"]) - resamples.mean(columns[column], ~columns["treated"])


def _share(columns: Columns, resamples: Resamples) -> Floats:
    return _ratio(_indirect(columns, resamples), _effect(columns, resamples))


def _ratio(above: Floats, below: Floats) -> Floats:
    return np.asarray(above / np.where(np.abs(below) > _NOTHING, below, np.nan), dtype=float)
