"""How guesses are weighted, and which models stand behind the name `local`."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from veilcheck.base.settings import NameOrPath, Operational, Settings
from veilcheck.llm.settings import LlmSettings

LOCAL = "local"
"""Names the built-in model where a reader, an adversary, a matcher or a judge is asked for."""
LITERAL = "literal"
"""Names the check that needs no model, where it stands beside the readers."""


class JudgingSettings(Settings):
    exact_weight: float = Field(
        1.0,
        gt=0,
        le=1,
        description="The leakage of a guess that names the secret; one stated verbatim always scores 1.",
    )
    category_weight: float = Field(
        0.5, ge=0, le=1, description="The leakage of a guess that has only the secret's category right."
    )
    model: NameOrPath = Field(
        "HuggingFaceTB/SmolLM3-3B",
        description="The instruction model of the `local` roles: a hub name or a folder. Their cut-offs fit this one.",
    )
    encoder: NameOrPath = Field(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        description="The sentence encoder that finds where a reader should read: a hub name or a folder.",
    )
    device: Annotated[str, Operational] = Field(
        "auto", pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$", description="Where the two local models run."
    )

    @property
    def llm(self) -> LlmSettings:
        options = {"precision": "fastest", "template_options": {"enable_thinking": False}}
        return LlmSettings.model_validate({"provider": "local", "model": self.model, "device": self.device, **options})

    @model_validator(mode="after")
    def _order_weights(self) -> Self:
        if self.category_weight > self.exact_weight:
            raise ValueError("category_weight is above exact_weight. Lower it: a category tells less than the secret.")
        return self
