"""Whether follow-up questions change which strategy looks the most private."""

from collections.abc import Iterable, Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from veilcheck.base.statistics import Columns, Floats, Record, Resamples
from veilcheck.score.probe.observations import measure


def ranking_change(tables: Mapping[str, pd.DataFrame], flags: Iterable[str]) -> Record:
    """The share of pairs of strategies that static and probed leakage put in opposite orders."""
    everywhere = set.intersection(*(set(table.dropna(subset="vulnerability_gap")["id"]) for table in tables.values()))
    stacked = pd.concat([table.assign(strategy=n) for n, table in enumerate(tables.values())], ignore_index=True)
    stacked["usable"] = stacked["vulnerability_gap"].where(stacked["id"].isin(everywhere))
    return measure(stacked, "ranking_change", column="usable", statistic=_swapped, flags=flags)


def _swapped(columns: Columns, resamples: Resamples) -> Floats:
    means = [
        np.array([resamples.mean(columns[name], columns["strategy"] == one) for name in ("hls_static", "hls_probed")])
        for one in np.unique(columns["strategy"])
    ]
    swaps = [np.round(first - second, 9).prod(axis=0) < 0 for first, second in combinations(means, 2)]
    return np.asarray(np.mean(swaps, axis=0)) if swaps else np.full(len(resamples.weights), np.nan)
