"""Which setting to publish: the most useful one that meets all of a study's thresholds."""

from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from veilcheck.base.settings import NONE
from veilcheck.runner.thresholds import failures, half_of
from veilcheck.score.corpus.catalog import ORIGINAL, SANITIZED
from veilcheck.score.row import Row, rows_of, widest
from veilcheck.study.settings import Threshold

_SETTING = ["mechanism", "budget", "epsilon"]
_USEFULNESS = ("utility_f1", "semantic_similarity", "content_recovery")
"""The first of these that every qualifying setting has decides."""


def choices(thresholds: Sequence[Threshold], summary: pd.DataFrame) -> Iterator[str]:
    """A sentence for each dataset. A threshold for one setting alone is a check of it, and no basis for choosing."""
    general = [
        threshold
        for threshold in thresholds
        if half_of(threshold) == "corpus"
        and threshold.where.keys().isdisjoint(_SETTING)
        and threshold.where.get("stage") != (ORIGINAL,)
    ]
    for dataset, rows in summary[summary["stage"] != ORIGINAL].groupby("dataset", sort=False):
        own = [each for each in general if dataset in each.where.get("dataset", (dataset,))]
        if not own:
            continue
        settings = [cell for _, cell in rows.groupby(_SETTING, sort=False)]
        passing = [cell for cell in settings if _meets(thresholds, own, cell)]
        yield f"{dataset}: {_advice(passing, len(settings))}"


def _meets(thresholds: Sequence[Threshold], general: Sequence[Threshold], cell: pd.DataFrame) -> bool:
    """All general thresholds hold, and none that names this setting fails."""
    summaries = {"corpus": cell}
    named = (failure for failure in failures(thresholds, summaries) if failure.row is not None)
    return next(failures(general, summaries), None) is None and next(named, None) is None


def _advice(passing: Sequence[pd.DataFrame], tried: int) -> str:
    if not passing:
        return f"no setting meets all the thresholds (0 of {tried}). Try a lower ε or another mechanism."
    count = f"({len(passing)} of {tried} do)"
    for metric in _USEFULNESS:
        rows = [_usefulness(cell, metric) for cell in passing]
        if all(rows):
            best = max(filter(None, rows), key=lambda row: row.value)
            figure = f"{metric} {best.value:.3g} ({best.low:.3g} to {best.high:.3g})"
            figure += ", which does not clearly beat the majority guess" * best.flagged("at_majority")
            return f"the most useful setting that meets all the thresholds {count} is {_name(best.key)}: {figure}."
    names = "; ".join(_name(cell.iloc[0].to_dict()) for cell in passing)
    return f"these settings meet all the thresholds {count}: {names}. To rank them, score utility or similarity."


def _usefulness(cell: pd.DataFrame, metric: str) -> Row | None:
    """That of the sanitized text, by its best classifier."""
    own = cell[(cell["metric"] == metric) & (cell["stage"] == SANITIZED) & (cell["versus"] == NONE)]
    sound = [row for row in widest(rows_of(own[own["method"] != "position"])) if not row.void]
    return max(sound, key=lambda row: row.value, default=None)


def _name(key: Mapping[str, str]) -> str:
    return ", ".join(f"{column}={key[column]}" for column in _SETTING if key[column] != NONE)
