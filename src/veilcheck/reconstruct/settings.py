"""One entry of a study's `reconstructors`."""

from typing import Literal, Self

from pydantic import Field, model_validator

from veilcheck.base.settings import Name, Settings, StudyPath

_OWN_KEYS = {"llm": ("llm", "prompt", "repeats", "examples", "example_tokens", "temperature"), "bayes": ("prior",)}


class ReconstructorSettings(Settings):
    kind: Literal["llm", "bayes"] = Field(
        default="llm", description="`llm` prompts a model; `bayes` inverts the mechanism's law and needs no model."
    )
    llm: Name | None = Field(default=None, description="The entry of `llms` that is prompted.")
    sample: int | None = Field(
        default=None,
        ge=1,
        strict=True,
        description="Reconstruct only this many test documents, the same in every cell.",
    )
    prompt: StudyPath | None = Field(
        default=None, description="A text file with your own prompt, with `{text}` where the sanitized document goes."
    )
    repeats: int = Field(
        default=1, ge=1, le=100, strict=True, description="How many answers are drawn for each document."
    )
    examples: Literal["corpus", "public"] = Field(
        default="corpus",
        description="Whether the prompt's three examples are the corpus's first documents or public text.",
    )
    example_tokens: int | None = Field(
        default=80, ge=1, strict=True, description="Each example is cut to this many tokens; `null` keeps it whole."
    )
    temperature: float | None = Field(
        default=None,
        ge=0,
        le=2,
        description="The sampling temperature; by default 0, or 1 when there are several repeats.",
    )
    prior: Literal["corpus", "public"] = Field(
        default="corpus",
        description="Whether the Bayes attacker learns its language from other documents or public text.",
    )

    @model_validator(mode="after")
    def _keys_fit_the_kind(self) -> Self:
        if self.kind == "llm" and self.llm is None:
            raise ValueError('name one of the study\'s llms with "llm", or set "kind: bayes".')
        other = "bayes" if self.kind == "llm" else "llm"
        for key in _OWN_KEYS[other]:
            if getattr(self, key) != type(self).model_fields[key].default:
                raise ValueError(f'"{key}" belongs to a reconstructor of kind {other}, not {self.kind}. Remove it.')
        return self
