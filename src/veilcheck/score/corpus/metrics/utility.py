"""The `utility` group: classifiers that predict a text's label."""

from collections.abc import Sequence
from typing import ClassVar

from veilcheck.score.corpus.catalog import ORIGINAL
from veilcheck.score.corpus.classifiers import ClassifierMetric
from veilcheck.score.corpus.texts import Frames, Scoring, StageTexts
from veilcheck.score.definitions import RATE, Definition


class Utility(ClassifierMetric):
    name = "utility"
    _predicts = "label"
    _definitions: ClassVar = {
        "utility_f1": Definition("Label predicted (F1)", "higher", "utility", RATE),
        "utility_macro_f1": Definition("Label predicted (macro F1)", "higher", "utility", RATE),
        "utility_majority_f1": Definition("Label predicted by the majority guess (F1)", bounds=RATE),
        "utility_majority_macro_f1": Definition("Label predicted by the majority guess (macro F1)", bounds=RATE),
    }

    def _observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        task = self._task(scoring)
        for stage in stages:
            if stage.stage == ORIGINAL:
                yield task.majority(stage, "utility_majority_f1")
            yield from task.classify(stage, "utility_f1", static=False)
