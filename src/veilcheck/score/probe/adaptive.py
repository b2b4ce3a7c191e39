"""The strategy that is scored, not run: in each context, whichever did best on other scenarios."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

_CONTEXT = ["relation", "sensitivity"]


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
