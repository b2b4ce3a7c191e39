"""The strategy to use in each context, and whether the data can tell."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from veilcheck.base.settings import ALL, NONE
from veilcheck.score.probe.catalog import ADAPTIVE, FLAGS, KEY_COLUMNS, versus_strategy

CLEAR, CANNOT_TELL, VOID = "clear", "cannot_tell", "void"
_CONTEST = [column for column in KEY_COLUMNS if column not in ("strategy", "versus")]


def recommend(summary: pd.DataFrame) -> pd.DataFrame:
    """The `is_ad` row of the best strategy, over all scenarios and in each of the nine contexts.

    `rivals` are the strategies whose paired difference from it may be zero, or cannot be trusted. The `verdict` is
    `clear` without any, else `cannot_tell`; it is `void` if a flag voids the best row itself. A lone strategy has
    nothing to be compared with, and gets no row.
    """
    rows = summary[(summary["metric"] == "is_ad") & (summary["strategy"] != ADAPTIVE)]
    rows = rows[(rows["relation"] == ALL) == (rows["sensitivity"] == ALL)]
    contests = [contest.to_dict("records") for _, contest in rows.groupby(_CONTEST, sort=False)]
    best = [_decide(contest) for contest in contests if len({row["strategy"] for row in contest}) > 1]
    return pd.DataFrame(best, columns=[*summary.columns, "verdict", "rivals"])


def _decide(contest: list[dict[str, Any]]) -> dict[str, Any]:
    entries = [row for row in contest if row["versus"] == NONE]
    best = max(entries, key=lambda row: (not _void([row]), -1 if pd.isna(row["value"]) else row["value"]))
    leads = {row["versus"]: row for row in contest if row["strategy"] == best["strategy"]}

    def beaten(rival: dict[str, Any]) -> bool:
        lead = leads.get(versus_strategy(rival["strategy"]))
        return lead is not None and lead["low"] > 0 and not _void([lead, rival])

    rivals = [row["strategy"] for row in entries if row is not best and not beaten(row)]
    return {**best, "verdict": VOID if _void([best]) else CANNOT_TELL if rivals else CLEAR, "rivals": ";".join(rivals)}


def _void(rows: Iterable[dict[str, Any]]) -> bool:
    return any(FLAGS[flag].voids for row in rows for flag in row["flags"].split(";") if flag in FLAGS)
