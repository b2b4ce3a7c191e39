"""One entry of a study's `reconstructors`."""

from pkgutil import resolve_name
from typing import Any, Self

from pydantic import Field, model_validator

from veilcheck.base.part_settings import PartSettings, declared_keys
from veilcheck.base.settings import FileHash
from veilcheck.reconstruct.reconstructor import TrainingData
from veilcheck.sanitize.settings import MechanismSettings

RECONSTRUCTORS = {
    "llm": "veilcheck.reconstruct.llm.reconstructor:LlmReconstructor",
    "bayes": "veilcheck.reconstruct.bayes.reconstructor:BayesReconstructor",
}
_RECORDED_TOGETHER = ("llm", "bayes")
"""Stored results record the keys of both these kinds for either, so each accepts the other's at their defaults."""


class ReconstructorSettings(PartSettings):
    noun = "reconstructor"
    built_in = RECONSTRUCTORS
    bases = ("veilcheck.reconstruct.reconstructor:Reconstructor",)

    kind: str = Field(
        default="llm",
        description="`llm` prompts a model; `bayes` inverts the mechanism's law and needs no model; or `module:Class`.",
    )
    sample: int | None = Field(
        default=None,
        ge=1,
        strict=True,
        description="Reconstruct only this many test documents, the same in every cell.",
    )

    @classmethod
    def _with_defaults(cls, kind: str, part: Any, given: dict[str, Any]) -> dict[str, Any]:
        others = {key: default for key, default in _recorded_defaults(kind).items() if key not in declared_keys(part)}
        for key in given.keys() & others.keys():
            if given[key] != others[key]:
                raise ValueError(f'"{key}" belongs to a reconstructor of another kind, not {kind}. Remove it.')
        return super()._with_defaults(kind, part, {key: given[key] for key in given if key not in others})

    @model_validator(mode="after")
    def _require_an_llm(self) -> Self:
        if self.source is None and self.llm is None and "llm" in self.part._entry_keys:
            raise ValueError('name one of the study\'s llms with "llm", or set "kind: bayes".')
        return self

    def effective(self, file_hash: FileHash = lambda path: path.name) -> dict[str, Any]:
        return {"kind": self.kind, **_recorded_defaults(self.kind), **super().effective(file_hash)}

    @property
    def repeats(self) -> int:
        """How often each document is reconstructed. A plug-in's key of that name is its own affair."""
        return 1 if self.source else int(self.parameters.get("repeats", 1))

    @property
    def training_data(self) -> TrainingData | None:
        data: TrainingData | None = self.part.training_data(self.parameters)
        return data

    @property
    def sends_originals(self) -> bool:
        """Whether its LLM may be shown some of the corpus's original text."""
        return bool(self.llm and self.training_data and not self.training_data.public)

    def can_attack(self, mechanism: MechanismSettings) -> bool:
        if not mechanism.paired:
            return False
        return not self.part.needs_word_mechanism or (mechanism.uses_vectors and not mechanism.is_baseline)


def _recorded_defaults(kind: str) -> dict[str, Any]:
    if kind not in _RECORDED_TOGETHER:
        return {}
    parts = [resolve_name(RECONSTRUCTORS[each]) for each in _RECORDED_TOGETHER]
    own = {key: field.default for part in parts for key, field in declared_keys(part).items()}
    return {"llm": None, "sample": None, **own}
