"""The classifiers that a study names, as a base for the metrics that train them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import Field

from veilcheck.base.parts import Needs
from veilcheck.base.plugins import PLUGIN
from veilcheck.base.settings import Settings
from veilcheck.score.corpus.catalog import ORIGINAL
from veilcheck.score.corpus.metric import Frames, Metric, Scoring, StageTexts

if TYPE_CHECKING:
    from veilcheck.score.corpus.classification import Classifier, Task

LINEAR = "linear"
Count = Annotated[int, Field(gt=0, strict=True)]


class FinetuningSettings(Settings):
    """How each encoder is fine-tuned."""

    epochs: Count = Field(default=1, description="Passes over the train split.")
    small_corpus: int = Field(default=1000, ge=0, description="A train split of fewer documents counts as small.")
    small_corpus_epochs: Count = Field(default=3, description="The fewest passes over a small train split.")
    repeats: Count = Field(
        default=3, description="Trainings with different seeds, whose mean and deviation are reported."
    )
    batch_size: Count = Field(default=8, description="Documents in one training step.")
    learning_rate: float = Field(
        default=5e-5, gt=0, lt=1, description="AdamW's first learning rate, which falls to zero."
    )
    max_tokens: int = Field(
        default=512, ge=8, description="The classifier reads this many of a document's first tokens."
    )

    def epochs_for(self, documents: int) -> int:
        return max(self.epochs, self.small_corpus_epochs) if documents < self.small_corpus else self.epochs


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

    def _observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        from veilcheck.score.corpus.classification import PluginClassifier, Task
        from veilcheck.score.corpus.finetuned import Finetuned

        finetuned = [Finetuned(model, self.finetuning, self.device) for model in encoders_among(self.classifiers)]
        plugins = [PluginClassifier(name, source) for name, source in self.sources.items()]
        task = Task(scoring, str(self._predicts), [*self._built_in(), *finetuned, *plugins])
        for stage in stages:
            yield from self._classify(task, stage)

    def _built_in(self) -> list["Classifier"]:
        """The classifiers that run whatever the study names."""
        from veilcheck.score.corpus.linear import Linear

        return [Linear()]

    def _classify(self, task: "Task", stage: StageTexts) -> Frames:
        if stage.stage == ORIGINAL:
            yield task.majority(stage, self._majority)
        if self._static:
            yield from task.classify(stage, self._static, static=True)
        yield from task.classify(stage, self._adaptive, static=False)


def is_plugin(name: object) -> bool:
    return isinstance(name, str) and PLUGIN.fullmatch(name) is not None


def encoders_among(classifiers: Sequence[str | Path]) -> tuple[str | Path, ...]:
    return tuple(model for model in classifiers if model != LINEAR and not is_plugin(model))


def method_name(classifier: str | Path) -> str:
    """A classifier as the `method` column names it."""
    return classifier.name if isinstance(classifier, Path) else classifier
