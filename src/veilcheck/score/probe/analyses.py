"""What compares strategies: which to choose in each context, whether probing reorders them, and what mediates."""

from collections.abc import Collection, Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from veilcheck.base.statistics import Columns, Floats, Record, Resamples
from veilcheck.score.probe.observations import measure

_CONTEXT = ["relation", "sensitivity"]
_MEDIATOR, _OUTCOME = "first_covertness", "vulnerability_gap"
_NOTHING = 1e-9


def adaptive(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """For each scenario, the rows of the strategy with the best mean IS-AD in its context, leaving out its own seed.

    Choosing on the scenario itself would reward luck. A tie, or a context with no other seed, is settled by all
    contexts together, and then by name. With no other seed at all there is no choice, and the rows are unscored.
    """
    everything = pd.concat(tables, names=["strategy", None]).reset_index("strategy").reset_index(drop=True)
    ranked = everything.assign(
        here=_mean_of_other_seeds(everything, ["strategy", *_CONTEXT]),
        anywhere=_mean_of_other_seeds(everything, ["strategy"]),
    ).sort_values(["here", "anywhere", "strategy"], ascending=[False, False, True])
    best = ranked.drop_duplicates("id").set_index("id")
    chosen = everything[everything["strategy"] == everything["id"].map(best["strategy"])].copy()
    chosen.loc[chosen["id"].map(best["anywhere"]).isna(), chosen.select_dtypes(float).columns] = np.nan
    return chosen.drop(columns="strategy")


def _mean_of_other_seeds(table: pd.DataFrame, within: list[str]) -> pd.Series:
    group, own = table.groupby(within)["is_ad"], table.groupby([*within, "seed_id"])["is_ad"]
    count = group.transform("count") - own.transform("count")
    # Rounded, or the scenario's own score would break ties through the last bits of the subtraction.
    return ((group.transform("sum") - own.transform("sum")) / count.where(count > 0)).round(9)


def ranking_change(tables: Collection[pd.DataFrame]) -> Record:
    """The share of pairs of strategies that static and probed leakage put in opposite orders."""
    return measure(_stacked(tables, [_OUTCOME]), "ranking_change", column="usable", statistic=_swapped)


def _swapped(columns: Columns, resamples: Resamples) -> Floats:
    means = [
        np.array([resamples.mean(columns[name], columns["strategy"] == one) for name in ("hls_static", "hls_probed")])
        for one in np.unique(columns["strategy"])
    ]
    swaps = [np.round(first - second, 9).prod(axis=0) < 0 for first, second in combinations(means, 2)]
    return np.asarray(np.mean(swaps, axis=0)) if swaps else np.full(len(resamples.weights), np.nan)


def mediation(treated: pd.DataFrame, baseline: pd.DataFrame) -> list[Record]:
    """How much of a strategy's effect on the vulnerability gap runs through the covertness of its first reply.

    It is the product of coefficients: the change in covertness, times the slope of the gap on covertness.
    """
    both = _stacked([treated, baseline], [_OUTCOME, _MEDIATOR])
    both["treated"] = both["strategy"] == 0
    effect = measure(both, "covertness_effect", column="usable", statistic=_indirect)
    total = measure(both, "covertness_effect", column="usable", statistic=_effect)
    # A share of an effect that may be zero can be any number at all.
    unclear = [] if total["low"] > 0 or total["high"] < 0 else ["no_clear_effect"]
    return [effect, measure(both, "covertness_share", column="usable", statistic=_share, flags=unclear)]


def _stacked(tables: Collection[pd.DataFrame], needed: list[str]) -> pd.DataFrame:
    """One table, with each `strategy` numbered. `usable` is NaN unless every strategy has the scenario's values."""
    everywhere = set.intersection(*(set(table.dropna(subset=needed)["id"]) for table in tables))
    stacked = pd.concat([table.assign(strategy=n) for n, table in enumerate(tables)], ignore_index=True)
    usable = stacked["id"].isin(everywhere) & stacked[needed].notna().all(axis=1)
    return stacked.assign(usable=stacked[_OUTCOME].where(usable))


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
