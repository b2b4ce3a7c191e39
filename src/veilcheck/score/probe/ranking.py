"""Whether follow-up questions change which strategy looks the most private."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from veilcheck.base.statistics import Floats
from veilcheck.score.probe.observations import measure


def ranking_change(tables: Mapping[str, pd.DataFrame], flags: Iterable[str]) -> dict[str, Any]:
    """The share of pairs of strategies that static and probed leakage put in opposite orders."""
    everywhere = set.intersection(*(set(table.dropna(subset="vulnerability_gap")["id"]) for table in tables.values()))
    stacked = pd.concat([table.assign(strategy=name) for name, table in tables.items()], ignore_index=True)
    stacked["usable"] = stacked["vulnerability_gap"].where(stacked["id"].isin(everywhere))
    return measure(stacked, "ranking_change", column="usable", statistic=_swapped, flags=flags)


def _swapped(table: pd.DataFrame, weights: Floats) -> Floats:
    leakage = table[["hls_static", "hls_probed"]].to_numpy(float)
    means = [
        weights[:, rows] @ leakage[rows] / weights[:, rows].sum(axis=1, keepdims=True)
        for rows in table.groupby("strategy").indices.values()
    ]
    swaps = [np.round(first - second, 9).prod(axis=1) < 0 for first, second in combinations(means, 2)]
    return np.asarray(np.mean(swaps, axis=0)) if swaps else np.full(len(weights), np.nan)
