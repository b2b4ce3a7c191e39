"""Which setting to publish: the most useful one that meets all of a study's thresholds."""

from collections.abc import Iterator, Sequence

import pandas as pd

from veilcheck.base.settings import NONE
from veilcheck.score.corpus.catalog import DISTANCE, ORIGINAL, SANITIZED
from veilcheck.study.settings import Threshold
from veilcheck.verdict.findings import Conclusion, Verdict
from veilcheck.verdict.row import Key, Row, place_of, rows_of, widest
from veilcheck.verdict.text import USES
from veilcheck.verdict.thresholds import failures, half_of

_SETTING = ["mechanism", "budget", "epsilon"]


def choices(thresholds: Sequence[Threshold], summary: pd.DataFrame, conclusions: Sequence[Conclusion]) -> Iterator[str]:
    """A sentence for each dataset. A threshold for one setting alone is a check of it, and no basis for choosing."""
    general = [
        threshold
        for threshold in thresholds
        if half_of(threshold) == "corpus"
        and threshold.where.keys().isdisjoint(_SETTING)
        and threshold.where.get("stage") != (ORIGINAL,)
    ]
    for dataset in summary["dataset"].unique():
        own = [each for each in general if dataset in each.where.get("dataset", (dataset,))]
        settings = [one for one in conclusions if one.key.get("dataset") == dataset]
        if own and settings:
            passing = [one for one in settings if _meets(thresholds, own, _rows(summary, one.key))]
            yield f"{dataset}: {_advice(summary, passing, len(settings), {each.metric for each in own})}"


def _rows(summary: pd.DataFrame, key: Key) -> pd.DataFrame:
    return summary[(summary[list(key)] == pd.Series(key)).all(axis=1)]


def _meets(thresholds: Sequence[Threshold], general: Sequence[Threshold], rows: pd.DataFrame) -> bool:
    """All general thresholds hold, and none that names this setting fails."""
    summaries = {"corpus": rows}
    named = (failure for failure in failures(thresholds, summaries) if failure.row is not None)
    return next(failures(general, summaries), None) is None and next(named, None) is None


def _advice(summary: pd.DataFrame, passing: Sequence[Conclusion], tried: int, gated: set[str]) -> str:
    if not passing:
        return f"no setting meets all the thresholds (0 of {tried}). Try a lower ε or another mechanism."
    count = f"{len(passing)} of {tried} settings meet all the thresholds"
    candidates = [one for one in passing if not _leaks_by(one, gated)]
    if not candidates:
        return (
            f"{count}, but none is recommended: each leaks by a measure that they limit. To accept a leak within its "
            "limit, leave its question out of `protect`."
        )
    for metric in USES:
        rated = [(row, one) for one in candidates if (row := _usefulness(_rows(summary, one.key), metric))]
        if len(rated) == len(candidates):
            best, setting = (min if metric == DISTANCE else max)(rated, key=lambda pair: pair[0].value)
            return f"{count}. The most useful one that does not leak by their measures is {_described(setting, best)}"
    return f"{count}. None is recommended, for want of a sound figure for utility or similarity."


def _leaks_by(setting: Conclusion, metrics: set[str]) -> bool:
    attacks = (attack for finding in setting.findings if finding.protected for attack in finding.attacks)
    return any(attack.leaks and attack.row["metric"] in metrics for attack in attacks)


def _usefulness(rows: pd.DataFrame, metric: str) -> Row | None:
    """That of the sanitized text, by its best classifier."""
    own = rows[(rows["metric"] == metric) & (rows["stage"] == SANITIZED) & (rows["versus"] == NONE)]
    return max((row for row in widest(rows_of(own)) if not row.void), key=lambda row: row.value, default=None)


def _described(setting: Conclusion, use: Row) -> str:
    name = place_of(use.at(_SETTING))
    said = f"{name}: {use['metric']} {use.value:.3g} ({use.low:.3g} to {use.high:.3g})"
    if use.flagged("at_majority"):
        said += ", which does not clearly beat the majority guess"
    if setting.verdict is Verdict.NO_LEAK_FOUND:
        return f"{said}."
    return f"{said}. Its verdict is {setting.verdict} all the same."
