"""The `attack` group: classifiers that name a text's author."""

from typing import ClassVar

from veilcheck.score.corpus.classifiers import ClassifierMetric
from veilcheck.score.definitions import RATE, Definition


class Attack(ClassifierMetric):
    name = "attack"
    _predicts = "author"
    _majority, _static, _adaptive = "attack_majority_f1", "attack_static_f1", "attack_adaptive_f1"
    _definitions: ClassVar = {
        "attack_static_f1": Definition("Author named by a static attacker (F1)", "lower", "privacy", RATE),
        "attack_adaptive_f1": Definition("Author named by an adaptive attacker (F1)", "lower", "privacy", RATE),
        "attack_strongest_f1": Definition("Author named by the strongest attacker (F1)", "lower", "privacy", RATE),
        "attack_majority_f1": Definition("Author named by the majority guess (F1)", bounds=RATE),
    }
