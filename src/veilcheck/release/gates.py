"""Which of a study's thresholds bear on its release."""

import pandas as pd

from veilcheck.base.errors import InputError, suggest
from veilcheck.base.settings import ALL, NONE
from veilcheck.release.guards import require_measurable
from veilcheck.release.hits import kinds_sought
from veilcheck.release.plan import ReleasePlan
from veilcheck.runner.thresholds import check
from veilcheck.score.corpus.catalog import HIT_COUNT, KEY_COLUMNS, ORIGINAL
from veilcheck.score.probe.catalog import METRICS as PROBE_METRICS
from veilcheck.study.selector import selects, spell
from veilcheck.study.settings import Threshold


class Gates:
    """A threshold applies unless it is the probe's, or its `where` names other cells. A misspelt one is refused."""

    def __init__(self, plan: ReleasePlan) -> None:
        self._plan = plan
        self.thresholds: list[Threshold] = []
        self.skipped: list[str] = []
        for index, threshold in enumerate(plan.study.thresholds):
            if threshold.metric in PROBE_METRICS:
                continue
            self._check_names(f"thresholds[{index}]", threshold)
            cells = {axis: values for axis, values in threshold.where.items() if axis in plan.key}
            if selects(cells, plan.key) and threshold.where.get("stage") != (ORIGINAL,):
                remedy = "Name that column, or keep the threshold to another dataset with `where`."
                if threshold.metric != HIT_COUNT:
                    require_measurable(plan, threshold.metric, f"thresholds[{index}]", remedy)
                # The pilot decides the stage and the reconstructor, so naming either must not let a release slip past.
                where = {axis: own for axis, own in threshold.where.items() if axis not in ("stage", "reconstructor")}
                if threshold.metric == HIT_COUNT:
                    where.setdefault("method", (ALL,))
                self.thresholds.append(threshold.model_copy(update={"where": where}))
            else:
                self.skipped.append(f"{threshold.metric} where {spell(threshold.where)}")

    def _check_names(self, place: str, threshold: Threshold) -> None:
        study = self._plan.study
        if threshold.metric not in (metrics := [*study.score.definitions, HIT_COUNT]):
            raise InputError(f'{place}: there is no metric "{threshold.metric}". {suggest(threshold.metric, metrics)}')
        known = {
            "dataset": {*study.datasets},
            "mechanism": {NONE, self._plan.settings.mechanism, *study.mechanisms},
            "budget": {NONE, "bounded", "unbounded", "document"},
            "reconstructor": {NONE, *study.reconstructors},
        }
        if threshold.metric == HIT_COUNT:
            known["method"] = {ALL, *kinds_sought(self._plan)}
        for column, values in threshold.where.items():
            if column not in KEY_COLUMNS:
                raise InputError(f'{place}: there is no column "{column}". {suggest(column, KEY_COLUMNS)}')
            for value in values:
                if value not in known.get(column, values):
                    raise InputError(f'{place}: there is no {column} "{value}". {suggest(value, known[column])}')

    def failures(self, published: pd.DataFrame) -> list[str]:
        return check(self.thresholds, {"corpus": published})
