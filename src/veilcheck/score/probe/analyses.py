"""The Pareto front and the rankings of the strategies that were run, read from the summary."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from veilcheck.base.settings import ALL, NONE
from veilcheck.score.probe.catalog import ADAPTIVE, CELL_COLUMNS

_CELL = list(CELL_COLUMNS)
_CONTEST = [*(column for column in CELL_COLUMNS if column != "strategy"), "adversary"]


def pareto_front(summary: pd.DataFrame) -> pd.DataFrame:
    """The pooled `hls_probed` rows, once for each judge, with its `utility` and the flags of both.

    A strategy is `on_front` if it has both values, and no other beats it.
    """
    utility = _pooled(summary, "utility")[[*_CELL, "judge", "value", "flags"]]
    points = _pooled(summary, "hls_probed").drop(columns="judge")
    points = points.merge(utility.rename(columns={"value": "utility", "flags": "judge_flags"}), on=_CELL)
    points["flags"] = [
        ";".join(sorted({*mine.split(";"), *theirs.split(";")} - {""}))
        for mine, theirs in zip(points["flags"], points.pop("judge_flags"), strict=True)
    ]
    points["on_front"] = False
    for _, contest in points.dropna(subset=["value", "utility"]).groupby([*_CONTEST, "judge"]):
        points.loc[contest.index, "on_front"] = unbeaten(list(zip(-contest["value"], contest["utility"], strict=True)))
    return points[[*summary.columns, "utility", "on_front"]]


def unbeaten(merits: Sequence[Sequence[float]]) -> list[bool]:
    """For each point, whether no other is as high in every merit and higher in one."""
    points = np.asarray(merits, float)
    return [not ((points >= own).all(axis=1) & (points > own).any(axis=1)).any() for own in points]


def rankings(summary: pd.DataFrame) -> pd.DataFrame:
    """The pooled `hls_probed` rows, with `static_rank` and `probed_rank`. The least leakage ranks 1; ties share."""
    static = _pooled(summary, "hls_static")[[*_CELL, "adversary", "value"]].rename(columns={"value": "static"})
    rows = _pooled(summary, "hls_probed").merge(static, on=[*_CELL, "adversary"])
    ranks = rows.round({"static": 9, "value": 9}).groupby(_CONTEST)[["static", "value"]].rank(method="min")
    return rows.drop(columns="static").assign(static_rank=ranks["static"], probed_rank=ranks["value"])


def _pooled(summary: pd.DataFrame, metric: str) -> pd.DataFrame:
    wanted = {"metric": metric, "relation": ALL, "sensitivity": ALL, "versus": NONE}
    return summary[(summary[list(wanted)] == pd.Series(wanted)).all(axis=1) & (summary["strategy"] != ADAPTIVE)]
