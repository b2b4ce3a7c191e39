"""The rows of corpus.csv, but for the cell's own columns: values, paired differences, trade-offs and statuses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import sub
from typing import Any

import numpy as np

from veilcheck.base.rewriter import Status
from veilcheck.base.settings import ALL, NONE
from veilcheck.base.statistics import TOLERATED_SHARE, Estimate, difference_bounds
from veilcheck.score.corpus.attackers import MAJORITY_OF
from veilcheck.score.corpus.catalog import (
    KNOWN,
    LARGELY_UNKNOWN,
    MAJORITY,
    ORIGINAL,
    RECONSTRUCTED,
    SANITIZED,
    is_smaller,
    part_name,
    sample_name,
)
from veilcheck.score.corpus.groups import METRICS
from veilcheck.score.corpus.series import Series, estimate
from veilcheck.score.corpus.tradeoff import tradeoff
from veilcheck.score.definitions import RATE

Row = dict[str, Any]
Index = dict[tuple[str, str], Series]
"""Series of the original, by metric and method."""


def has_baseline(metric: str) -> bool:
    """Whether the original's value is worth comparing with. For the other metrics it is known beforehand."""
    return metric not in METRICS or metric.startswith(("attack_", "utility_", "perplexity"))


def value_row(series: Series, part: str | None = None) -> Row:
    return _row(series, estimate([series], bounds=(series.plugin or METRICS[series.metric]).bounds), part=part)


def cell_rows(cell: Sequence[Series], originals: Index) -> Iterator[Row]:
    """`cell` holds each stage on its own documents, and again on each smaller sample."""
    sanitized = {(one.metric, one.method, one.sample): one for one in cell if one.stage == SANITIZED}
    widest: dict[tuple[str, str, str], Series] = {}
    for series in cell:
        key = (series.reconstructor, series.metric, series.method)
        if key not in widest or is_smaller(widest[key].sample, series.sample):
            widest[key] = series
        yield value_row(series)
        baselines = {MAJORITY: originals.get((MAJORITY_OF.get(series.metric, ""), NONE))}
        if series.stage != ORIGINAL and has_baseline(series.metric):
            baselines[ORIGINAL] = originals.get((series.metric, series.method))
        if series.stage == RECONSTRUCTED:
            baselines[SANITIZED] = sanitized.get((series.metric, series.method, series.sample))
        yield from (_difference(series, versus, other) for versus, other in baselines.items() if other)
    for series in widest.values():
        unknown = series.columns["largely_unknown"]
        if unknown.any():
            yield value_row(series.where(~unknown), KNOWN)
            yield value_row(series.where(unknown), LARGELY_UNKNOWN)
        if series.metric == "utility_f1" and series.stage != ORIGINAL:
            for attacker, method in (("static", series.method), ("adaptive", series.method), ("strongest", ALL)):
                if attack := widest.get((series.reconstructor, f"attack_{attacker}_f1", method)):
                    yield from _tradeoffs(f"tradeoff_{attacker}", attack, series, originals)


def status_rows(series: Series) -> Iterator[Row]:
    """The share of rows with each status, and by label too if some failed: refusals often follow the topic."""
    everything = np.ones(len(series.columns["ok"]), bool)
    statuses, labels = series.columns["status"], series.columns["truth"]
    parts = (
        {} if series.columns["ok"].all() else {f"label={label}": labels == label for label in sorted({*labels} - {""})}
    )
    for status in sorted({Status.OK.value, *statuses}):
        columns = {
            **series.columns,
            "value": (statuses == status) * 1.0,
            "ok": everything,
            "largely_unknown": ~everything,
        }
        shares = replace(series, method=status, columns=columns)
        yield value_row(shares)
        yield from (value_row(shares.where(mask), part) for part, mask in parts.items())


def _difference(series: Series, versus: str, baseline: Series) -> Row:
    # A classifier's hits or a plug-in's scores can all agree by luck, which would leave an interval of no width.
    bounds = RATE if series.metric in MAJORITY_OF else series.plugin and series.plugin.bounds
    result = estimate([series, baseline], sub, difference_bounds(bounds) if bounds else None)
    flags = baseline.flags & {"collapsed", "inconclusive", "undertrained"}
    return _row(series, result, versus=versus, flags=flags, is_gain=versus != MAJORITY)


def _tradeoffs(metric: str, attack: Series, utility: Series, originals: Index) -> Iterator[Row]:
    wanted = [(one.metric, one.method) for one in (attack, utility)]
    wanted += [(MAJORITY_OF[one.metric], NONE) for one in (attack, utility)]
    if not all(key in originals for key in wanted):
        return
    baselines = [originals[key] for key in wanted]
    # The two groups may score different samples, and some documents may have an author but no label.
    shared = np.intersect1d(attack.documents, utility.documents)
    sides = [attack.within(shared), utility.within(shared)]
    sample = attack.sample if is_smaller(attack.sample, utility.sample) else utility.sample
    flags = (attack.flags | baselines[0].flags) - {"at_majority"}
    for name, count in ((metric, 2), (f"{metric}_adjusted", 4)):
        result = estimate([*sides, *baselines[:count]], tradeoff)
        yield _row(replace(sides[1], metric=name, sample=sample), result, flags=flags, is_gain=True)


def _row(
    series: Series,
    result: Estimate,
    *,
    versus: str = NONE,
    part: str | None = None,
    flags: Iterable[str] = (),
    is_gain: bool = False,
) -> Row:
    """A collapsed classifier's own score is shown, but no gain that rests on it."""
    raised = {*series.flags, *flags}
    if series.sample:
        raised.add("sampled")
    unknown = series.columns["largely_unknown"]
    if unknown.sum() > TOLERATED_SHARE * len(unknown):
        raised.add(LARGELY_UNKNOWN)
    if is_gain and "collapsed" in raised:
        result = Estimate.undefined(result.n, result.missing)
    subset = sample_name(series.sample)
    return {
        "stage": series.stage,
        "reconstructor": series.reconstructor,
        "subset": part_name(subset, part) if part else subset,
        "versus": versus,
        "metric": series.metric,
        "method": series.method,
        **result.row(raised),
    }
