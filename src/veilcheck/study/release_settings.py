"""A study's `release` block."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from veilcheck.base.settings import Epsilon, Name, Settings, as_list

BUNDLE_COLUMNS = ("id", "text", "status")
"""The columns of every bundle, which no listed column may shadow."""
_Names = Annotated[tuple[str, ...], BeforeValidator(as_list)]


class ReleaseSettings(Settings):
    name: Name = Field(description="The release's folder under `releases/`, and its entry in the ledger.")
    dataset: Name = Field(description="The entry of `datasets` that is released whole; `run` treats it as private.")
    mechanism: str = Field(min_length=1, description="An entry of `mechanisms`, or a kind with its default settings.")
    document_epsilon: Epsilon | None = Field(
        None, description="The budget of each document, or of a synthetic corpus's `unit`. Required if there is an ε."
    )
    max_token_epsilon: Epsilon | None = Field(
        None, description="The most that one token gets, however short its document. Required with a budget for tokens."
    )
    text: _Names = Field(
        (), description="The columns to protect, which share a document's budget; by default the dataset's `text`."
    )
    reconstructors: tuple[Name, ...] = Field(
        (), description="The entries of `reconstructors` that are tried beside no post-processing."
    )
    pilot: int = Field(500, ge=2, strict=True, description="How many documents each reconstructor is tried on.")
    weights: dict[str, Annotated[float, Field(allow_inf_nan=False)]] = Field(
        {"semantic_similarity": 1.0, "identifier_survival": -1.0},
        description="What the choice rewards (a positive weight) and penalises (a negative one), by metric.",
    )
    columns: tuple[str, ...] = Field((), description="Columns of the dataset's file that are published unprotected.")
    keep_largely_unknown: bool = Field(
        False, description="Publish documents that are largely unknown to the word table, rather than withhold them."
    )
    withhold_hits: bool = Field(
        False, description="Leave out rows that hold a known identifier, a sensitive term or a copy of an original."
    )

    @model_validator(mode="after")
    def _lists_are_usable(self) -> Self:
        if not any(self.weights.values()):
            raise ValueError('"weights" needs a metric with a weight other than 0, such as semantic_similarity: 1.')
        folded = [column.strip().casefold() for column in self.columns]
        texts = [column.strip().casefold() for column in self.text]
        if both := [column for column in texts if column in folded]:
            raise ValueError(f'"{both[0]}" is in "text" and in "columns", which would publish it as it is. Remove one.')
        if taken := [column for column in texts if column in BUNDLE_COLUMNS and column != "text"]:
            raise ValueError(f'the bundle has its own column "{taken[0]}". Rename that column in the file.')
        for key, names in (("reconstructors", list(self.reconstructors)), ("columns", folded), ("text", texts)):
            if repeated := [name for name in names if names.count(name) > 1]:
                raise ValueError(f'"{key}" lists "{repeated[0]}" twice. Remove one.')
        if taken := [column for column in folded if column in BUNDLE_COLUMNS]:
            raise ValueError(
                f'the bundle has its own column "{taken[0]}". Take it out of "columns", or rename it in the file.'
            )
        return self
