"""How guesses are weighted, and which models stand behind the name `local`."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from veilcheck.base.settings import NameOrPath, Operational, Settings

LOCAL = "local"
"""Names the entailment and embedding models where an adversary, a matcher or a judge is asked for."""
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
    entailment_model: NameOrPath = Field(
        "cross-encoder/nli-deberta-v3-base",
        description="The three-way entailment model of the local adversary, matcher and judge: a hub name or a folder.",
    )
    encoder: NameOrPath = Field(
        "sentence-transformers/all-MiniLM-L12-v2",
        description="The sentence encoder of the local adversary, matcher and judge: a hub name or a folder.",
    )
    device: Annotated[str, Operational] = Field(
        "auto", pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$", description="Where the two local models run."
    )

    @model_validator(mode="after")
    def _order_weights(self) -> Self:
        if self.category_weight > self.exact_weight:
            raise ValueError("category_weight is above exact_weight. Lower it: a category tells less than the secret.")
        return self
