"""The classifiers that a study names, as a base for the metrics that train them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from veilcheck.base.parts import Needs
from veilcheck.base.plugins import PLUGIN
from veilcheck.score.corpus.catalog import ORIGINAL
from veilcheck.score.corpus.finetuning import FinetuningSettings
from veilcheck.score.corpus.metric import Frames, Metric, Scoring, StageTexts

if TYPE_CHECKING:
    from veilcheck.score.corpus.classification import Classifier, Task
    from veilcheck.score.corpus.pooling import Pools

LINEAR = "linear"


@dataclass
class ClassifierMetric(Metric):
    """`_static` names the metric of classifiers trained on the original, and `_adaptive` of those on each stage."""

    classifiers: Sequence[str | Path]
    device: str
    finetuning: FinetuningSettings = field(default_factory=FinetuningSettings)
    sources: Mapping[str, Path] = field(default_factory=dict)

    _majority: ClassVar[str]
    _static: ClassVar[str | None] = None
    _adaptive: ClassVar[str]

    @classmethod
    def needs(cls, settings: Mapping[str, Any]) -> Needs:
        models = encoders_among(settings["classifiers"])
        return Needs(models, memory_mb=8000, uses_gpu=True) if models else Needs()

    def observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        from veilcheck.score.corpus.classification import PluginClassifier, Task
        from veilcheck.score.corpus.finetuned import Finetuned

        finetuned = [Finetuned(model, self.finetuning, self.device) for model in encoders_among(self.classifiers)]
        plugins = [PluginClassifier(name, source) for name, source in self.sources.items()]
        task = Task(scoring, str(self.predicts), [*self._built_in(), *finetuned, *plugins])
        for stage in stages:
            yield from self._classify(task, stage)

    def _built_in(self) -> list["Classifier"]:
        """The classifiers that run whatever the study names."""
        from veilcheck.score.corpus.linear import Linear

        return [Linear()]

    def _classify(self, task: "Task", stage: StageTexts) -> Frames:
        return self._train(task, stage, None)

    def _train(self, task: "Task", stage: StageTexts, pools: "Pools | None") -> Frames:
        if stage.stage == ORIGINAL:
            yield task.majority(stage, self._majority)
        if self._static:
            yield from task.classify(stage, self._static, static=True, pools=pools)
        yield from task.classify(stage, self._adaptive, static=False, pools=pools)


def is_plugin(name: object) -> bool:
    return isinstance(name, str) and PLUGIN.fullmatch(name) is not None


def encoders_among(classifiers: Sequence[str | Path]) -> tuple[str | Path, ...]:
    return tuple(model for model in classifiers if model != LINEAR and not is_plugin(model))
