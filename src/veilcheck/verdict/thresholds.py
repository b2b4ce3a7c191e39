"""Compare summaries with a study's thresholds. Whatever cannot be shown to hold counts as crossed."""

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite
from typing import NamedTuple

import pandas as pd

from veilcheck.base.settings import ALL, NONE
from veilcheck.sanitize.guarantee import CONTROL
from veilcheck.score.corpus import catalog as corpus
from veilcheck.score.probe import catalog as probe
from veilcheck.study.selector import spell
from veilcheck.study.settings import Study, Threshold
from veilcheck.verdict.findings import Verdict
from veilcheck.verdict.row import Row, place_of, rows_of, widest, worst_cases

_LEAK_COUNT = "leak_count"


def of_a_run(study: Study) -> list[Threshold]:
    """Without those that only a release can check."""
    return [threshold for threshold in study.thresholds if threshold.metric != corpus.HIT_COUNT]


def half_of(threshold: Threshold) -> str:
    return "probe" if threshold.metric in probe.METRICS else "corpus"


class Failure(NamedTuple):
    """`row` is None if the summary has none that the threshold names."""

    message: str
    row: Row | None


def check(thresholds: Sequence[Threshold], summaries: Mapping[str, pd.DataFrame]) -> list[str]:
    """The failures, in words. `summaries` holds the frames of `corpus` and `probe`."""
    return [failure.message for failure in failures(thresholds, summaries)]


def failures(thresholds: Sequence[Threshold], summaries: Mapping[str, pd.DataFrame]) -> Iterator[Failure]:
    for threshold in thresholds:
        summary = summaries.get(half_of(threshold))
        rows = [] if summary is None else selected(threshold, summary)
        checked: Sequence[Row | None] = rows or (None,)
        for row in checked:
            verdict, reason = against_limits(row, least=threshold.min, most=threshold.max)
            if verdict is not Verdict.NO_LEAK_FOUND:
                name = f"at {place_of(row.key)}" if row else f"where {spell(threshold.where)}"
                is_plain = threshold.metric == _LEAK_COUNT and verdict is Verdict.LEAKS
                yield Failure(f"{threshold.metric} {name}: {reason if is_plain else f'{verdict}. {reason}'}", row)


def against_limits(row: Row | None, *, least: float | None = None, most: float | None = None) -> tuple[Verdict, str]:
    """A figure leaks if its whole interval is beyond a limit, and passes if all of it is within both."""
    if row is None:
        return Verdict.CANNOT_TELL, "The summary has no such row."
    if not row.applies:
        return Verdict.CANNOT_TELL, "It does not apply to this unpaired text. Keep it to other mechanisms with `where`."
    flags = [f"It is flagged {flag.name}. {flag.meaning}" for flag in row.flags if flag.blocks]
    if not all(map(isfinite, (row.value, row.low, row.high))):
        return Verdict.CANNOT_TELL, " ".join([*flags, "It has no interval, since too little was scored."])
    measured = f"It is {row.value:.3g}, with an interval of {row.low:.3g} to {row.high:.3g} (n = {row.n})."
    if row.low == row.high:
        measured = f"It is {row.value:g} (n = {row.n})."
    reasons = []
    if most is not None and row.high > most:
        leaked = f"{row.value:,.0f} of {row.n + row.missing:,} conversations leaked. The limit is {most:g}."
        reasons.append(leaked if row["metric"] == _LEAK_COUNT else f"{measured} The maximum is {most:g}.")
    if least is not None and row.low < least:
        reasons.append(f"{measured} The minimum is {least:g}.")
    reasons += flags
    is_too_high = most is not None and row.low > most and row.shows_leaks
    is_too_low = least is not None and row.high < least and not row.void
    if not reasons:
        return Verdict.NO_LEAK_FOUND, ""
    return Verdict.LEAKS if is_too_high or is_too_low else Verdict.CANNOT_TELL, " ".join(reasons)


def selected(threshold: Threshold, summary: pd.DataFrame) -> list[Row]:
    """The rows that a threshold names. A column that it leaves open is at its headline value, if it has one."""
    headline = {"versus": (NONE,), "relation": (ALL, NONE), "sensitivity": (ALL, NONE)}
    if threshold.metric in probe.LEAK_METRICS:
        headline["reader"] = (ALL,)
    where = {column: values for column, values in headline.items() if column in summary} | threshold.where
    rows = summary[summary["metric"] == threshold.metric]
    for column, values in where.items():
        rows = rows[rows[column].isin(values)] if column in rows else rows.iloc[:0]
    for column, left_out in (("stage", corpus.ORIGINAL), ("budget", CONTROL), ("strategy", probe.ADAPTIVE)):
        if column in rows and column not in where:
            rows = rows[rows[column] != left_out]
    found = rows_of(rows)
    if "subset" not in rows or "subset" in where:
        return found
    whole = widest(found)
    return whole + [worst for row, worst in zip(whole, worst_cases(found), strict=True) if worst is not row]
