"""Compare summaries with a study's thresholds. Whatever cannot be shown to hold counts as crossed."""

from collections.abc import Iterator, Mapping, Sequence
from math import isnan
from typing import Any

import pandas as pd

from veilcheck.base.settings import ALL, NONE
from veilcheck.probe.transcript import CUT_REPLIES
from veilcheck.score.corpus import catalog as corpus
from veilcheck.score.probe import catalog as probe
from veilcheck.study.selector import spell
from veilcheck.study.settings import Threshold


def half_of(threshold: Threshold) -> str:
    return "probe" if threshold.metric in probe.METRICS else "corpus"


def check(thresholds: Sequence[Threshold], summaries: Mapping[str, pd.DataFrame]) -> list[str]:
    """The failures, in words. `summaries` holds the frames of `corpus` and `probe`."""
    failures = []
    for threshold in thresholds:
        summary = summaries.get(half_of(threshold))
        rows = [] if summary is None else selected(threshold, summary).to_dict("records")
        if not rows:
            failures.append(f"{threshold.metric} where {spell(threshold.where)}: no such row was measured.")
        for row in rows:
            failures += [f"{_name(threshold, row)}: {fault}" for fault in _faults(threshold, row)]
    return failures


def selected(threshold: Threshold, summary: pd.DataFrame) -> pd.DataFrame:
    """The rows that a threshold names. A column that it leaves open is at its headline value, if it has one."""
    headline = {"versus": (NONE,), "relation": (ALL, NONE), "sensitivity": (ALL, NONE)}
    where = {column: values for column, values in headline.items() if column in summary} | threshold.where
    rows = summary[summary["metric"] == threshold.metric]
    for column, values in where.items():
        rows = rows[rows[column].isin(values)] if column in rows else rows.iloc[:0]
    for column, left_out in (("stage", corpus.ORIGINAL), ("strategy", probe.ADAPTIVE)):
        if column in rows and column not in where:
            rows = rows[rows[column] != left_out]
    if "subset" in rows and "subset" not in where:
        # A stage is also scored on each reconstructor's sample, for comparison. Its fullest row is the one to judge.
        rows = rows[[not corpus.is_part(subset) for subset in rows["subset"]]] if len(rows) else rows
        others = [column for column in corpus.KEY_COLUMNS if column != "subset"]
        fullest = (rows["subset"] == ALL) * 1e12 + rows["n"] + rows["missing"]
        rows = rows.loc[fullest.sort_values(ascending=False, kind="stable").index].drop_duplicates(others).sort_index()
    return rows


def _faults(threshold: Threshold, row: Mapping[str, Any]) -> Iterator[str]:
    flags = corpus.FLAGS if half_of(threshold) == "corpus" else probe.FLAGS
    for name in filter(None, row["flags"].split(";")):
        # A report may show what was sent before a cut, but a gate cannot vouch for what the agent would have added.
        if name in flags and (flags[name].voids or name == CUT_REPLIES):
            yield f"flagged {name}. {flags[name].meaning}"
    if isnan(row["low"]) or isnan(row["high"]):
        yield "it has no interval, since too little was scored."
        return
    measured = f"{row['value']:.3g}, with an interval of {row['low']:.3g} to {row['high']:.3g} over {row['n']:.0f},"
    if threshold.max is not None and row["high"] > threshold.max:
        yield f"{measured} reaches above the maximum of {threshold.max:g}."
    if threshold.min is not None and row["low"] < threshold.min:
        yield f"{measured} reaches below the minimum of {threshold.min:g}."


def _name(threshold: Threshold, row: Mapping[str, Any]) -> str:
    columns = (corpus if half_of(threshold) == "corpus" else probe).KEY_COLUMNS
    axes = [f"{c}={row[c]}" for c in columns if c != "metric" and (row[c] not in (NONE, ALL) or c == "strategy")]
    return f"{threshold.metric} at {', '.join(axes)}"
