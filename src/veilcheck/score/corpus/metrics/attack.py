"""The `attack` group: classifiers that name a text's author."""

from collections.abc import Sequence
from typing import ClassVar

from veilcheck.score.corpus.catalog import ORIGINAL
from veilcheck.score.corpus.classifiers import ClassifierMetric
from veilcheck.score.corpus.texts import Frames, Scoring, StageTexts
from veilcheck.score.definitions import RATE, Definition


class Attack(ClassifierMetric):
    name = "attack"
    _predicts = "author"
    _definitions: ClassVar = {
        "attack_static_f1": Definition("Author named by a static attacker (F1)", "lower", "privacy", RATE),
        "attack_adaptive_f1": Definition("Author named by an adaptive attacker (F1)", "lower", "privacy", RATE),
        "attack_strongest_f1": Definition("Author named by the strongest attacker (F1)", "lower", "privacy", RATE),
        "attack_majority_f1": Definition("Author named by the majority guess (F1)", bounds=RATE),
    }

    def _observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        task = self._task(scoring)
        for stage in stages:
            if stage.stage == ORIGINAL:
                yield task.majority(stage, "attack_majority_f1")
            yield from task.classify(stage, "attack_static_f1", static=True)
            yield from task.classify(stage, "attack_adaptive_f1", static=False)
