"""Which corpus metrics a study computes, and with which models."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, field_validator

from veilcheck.base.errors import suggest
from veilcheck.base.settings import NameOrPath, Operational, Settings

LINEAR = "linear"
GroupName = Literal["attack", "utility", "similarity", "indistinguishability", "perplexity", "recovery", "identifiers"]
Count = Annotated[int, Field(gt=0, strict=True)]


def _check_group(name: Any) -> Any:
    if name not in get_args(GroupName):
        raise ValueError(f'there is no metric group "{name}". {suggest(str(name), get_args(GroupName))}')
    return name


Group = Annotated[GroupName, BeforeValidator(_check_group)]


class FinetuningSettings(Settings):
    """How each classifier other than `linear` is trained."""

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


class ScoreSettings(Settings):
    """The `score` section of a study."""

    metrics: list[Group] = Field(
        default=["attack", "utility", "similarity", "indistinguishability", "recovery", "identifiers"],
        min_length=1,
        description="The metric groups to compute; `perplexity`, the costliest, runs only when it is named.",
    )
    classifiers: list[NameOrPath] = Field(
        default=[LINEAR],
        description="Encoders to fine-tune, as hub names or folders; `linear` always runs beside them.",
    )
    finetuning: FinetuningSettings = Field(default=FinetuningSettings(), description="How those encoders are trained.")
    encoder: NameOrPath = Field(
        default="sentence-transformers/all-MiniLM-L12-v2",
        description="The sentence encoder of `similarity` and `indistinguishability`, as a hub name or a folder.",
    )
    embeddings: list[Literal["chunked", "truncated"]] = Field(
        default=["chunked"],
        min_length=1,
        description="`chunked` embeds the whole text, and `truncated` only what fits the encoder's window.",
    )
    language_model: NameOrPath = Field(
        default="gpt2", description="The causal language model of `perplexity`, as a hub name or a folder."
    )
    sample: dict[Group, Count] = Field(
        default={}, description="The most documents that a group scores, and that its classifiers are trained on."
    )
    device: Annotated[str, Operational] = Field(
        default="auto",
        pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$",
        description="Where models run: `auto`, `cpu`, `cuda`, `cuda:N` or `mps`.",
    )

    @field_validator("metrics", "classifiers", "embeddings", mode="before")
    @classmethod
    def _allow_one_without_a_list(cls, given: Any) -> Any:
        return [given] if isinstance(given, str) else given

    @field_validator("metrics", "embeddings")
    @classmethod
    def _drop_repeats(cls, names: list[str]) -> list[str]:
        return list(dict.fromkeys(names))

    @field_validator("classifiers")
    @classmethod
    def _put_linear_first(cls, models: list[str | Path]) -> list[str | Path]:
        models = list(dict.fromkeys([LINEAR, *models]))
        for model in models[1:]:
            if isinstance(model, str) and get_close_matches(model.lower(), [LINEAR], cutoff=0.8):
                raise ValueError(f'there is no classifier "{model}". {suggest(model, [LINEAR])}')
        names = [method_name(model) for model in models]
        if repeated := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f'two classifiers would both be reported as "{repeated}". Rename one folder.')
        return models

    @property
    def finetuned(self) -> list[str | Path]:
        return [model for model in self.classifiers if model != LINEAR]

    def for_group(self, group: str, file_hash: Callable[[Path], str] = lambda path: path.name) -> dict[str, Any]:
        """The settings that shape one group's observations, so that a change to another group reruns nothing here."""
        classifiers = ["classifiers", "finetuning"] if self.finetuned else ["classifiers"]
        keys = {
            "attack": classifiers,
            "utility": classifiers,
            "similarity": ["encoder", "embeddings"],
            "indistinguishability": ["encoder", "embeddings"],
            "perplexity": ["language_model"],
        }.get(group, [])
        effective = self.effective(file_hash)
        return {"sample": effective["sample"].get(group), **{key: effective[key] for key in keys}}


def method_name(classifier: str | Path) -> str:
    """A classifier as the `method` column names it."""
    return classifier.name if isinstance(classifier, Path) else classifier
