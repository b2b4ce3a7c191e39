"""Scores a metric under the given pairing and under the best one that a search finds. The worse figure counts."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from veilcheck.base.rewriter import Status
from veilcheck.score.corpus.catalog import ORIGINAL, WRONG_PAIRING
from veilcheck.score.corpus.leaks import LEAKS
from veilcheck.score.corpus.metric import Frames, Metric, Scoring, StageTexts
from veilcheck.score.corpus.swaps import pair_by_counts
from veilcheck.score.definitions import Definition

_KEY = ["stage", "reconstructor", "metric", "method", "sample", "part"]
_OF_THE_TEXT = ["text", "written", "folded", "epsilon", "confidence", "confident"]
_log = logging.getLogger(__name__)


def observe_worst(metric: Metric, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
    given = list(metric.observe(scoring, stages))
    paired = {name: definition for name, definition in metric.define().items() if _is_paired_attack(definition)}
    found = list(map(_best_paired, stages)) if paired and given else stages
    changed = {(one.stage, one.reconstructor) for one, old in zip(found, stages, strict=True) if one is not old}
    if not changed:
        yield from given
        return
    figures = _by_figure(given)
    for key, rival in _by_figure(metric.observe(scoring, found)).items():
        if key[:2] in changed and (definition := paired.get(key[2])):
            worst = figures.get(key)
            if worst is None or _leak(rival, definition) > _leak(worst, definition):
                worst = rival.assign(flags=rival["flags"] + f";{WRONG_PAIRING}")
                if LEAKS in worst and key in figures:  # A span is of the text that has the row's id.
                    worst[LEAKS] = figures[key][LEAKS].to_numpy()
            figures[key] = worst.assign(choices=2 * worst["choices"])
    yield from figures.values()


def _is_paired_attack(definition: Definition) -> bool:
    is_ranked = definition.better or definition.question
    return bool(definition.about == "privacy" and definition.needs_pairs and is_ranked)


def _best_paired(stage: StageTexts) -> StageTexts:
    """The stage itself, unless some of its originals have their text in another row."""
    if stage.stage == ORIGINAL:
        return stage
    from veilcheck.score.corpus.pairing import best_pairing

    sources = pd.Series(stage.published.index.to_numpy(copy=True), stage.published.index)
    for _, rows in stage.published.groupby("repeat"):
        swapped = pair_by_counts(rows["raw"].tolist(), rows["written"].tolist())
        places = swapped or best_pairing(rows["folded_original"].tolist(), rows["folded"].tolist())
        sources[rows.index] = rows.index[places]
    sources = sources[stage.rows.index]
    is_moved = (sources != sources.index) & (stage.rows["original"] != "")
    if not is_moved.any():
        return stage
    original, other = stage.rows.loc[is_moved, "id"].iloc[0], stage.published.loc[sources[is_moved].iloc[0], "id"]
    _log.warning(
        'The pairing is wrong: %d of %d originals have their text in another row, such as "%s" in row "%s". Privacy '
        "is scored under both pairings, and the worse figure counts. Utility needs the right ids and order.",
        *(is_moved.sum(), len(is_moved), original, other),
    )
    texts = stage.published.loc[sources].filter(_OF_THE_TEXT).set_axis(sources.index)
    return replace(stage, rows=stage.rows.assign(**texts, status=stage.rows["status"].mask(is_moved, Status.OK.value)))


def _by_figure(frames: Iterable[pd.DataFrame]) -> dict[tuple[str, ...], pd.DataFrame]:
    frame = pd.concat(frames, ignore_index=True)
    defaults = {"part": "", "flags": "", "weight": 1.0, "choices": 1.0}
    frame = frame.assign(**{name: default for name, default in defaults.items() if name not in frame})
    return dict(iter(frame.fillna(defaults).groupby(_KEY, sort=False)))


def _leak(frame: pd.DataFrame, definition: Definition) -> float:
    scored = frame[(frame["status"] == Status.OK) & (frame["weight"] > 0)]
    if scored.empty:
        return -np.inf
    mean = float(np.average(scored["value"], weights=scored["weight"]))
    return -mean if definition.better == "higher" else mean
