"""Each stage's texts, in the one form that every metric reads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from veilcheck.base.rewriter import Status
from veilcheck.base.tokens import join
from veilcheck.score.corpus.cache import Cache

if TYPE_CHECKING:
    import pandas as pd

Frames = Iterator["pd.DataFrame"]


@dataclass(frozen=True)
class Scoring:
    """What a metric works with, at any stage. `documents` are the rows of the original's `StageTexts`."""

    documents: "pd.DataFrame"
    cache: Cache
    seed: int
    train_is_sampled: bool


@dataclass(frozen=True)
class StageTexts:
    """One stage's text: a row for each document and repeat, in the order of `repeat` and `position`.

    `position` numbers the test documents in sample order, and then the train documents. `text` and `original` are
    tokens with a space between them, and `raw` and `written` are the original and this stage's text as they were
    written. `sample` is the number of documents if they are a sample, and otherwise 0.
    """

    stage: str
    reconstructor: str
    rows: "pd.DataFrame"
    sample: int = 0

    @property
    def ok(self) -> "pd.DataFrame":
        return self.rows[self.rows["status"] == Status.OK]

    def observe(self, metric: str, method: str, scored: "pd.DataFrame | None" = None, **columns: Any) -> "pd.DataFrame":
        """An observation for each row. `columns` hold values for the rows `scored`, by default those that are `ok`."""
        values = (self.ok if scored is None else scored)[[]].assign(**columns)
        frame = self.rows[["id", "position", "repeat", "status", "largely_unknown"]].join(values)
        frame.loc[frame["value"].isna() & (frame["status"] == Status.OK), "status"] = Status.UNSCORED.value
        return frame.assign(
            stage=self.stage, reconstructor=self.reconstructor, sample=self.sample, metric=metric, method=method
        )

    def only(self, rows: "pd.DataFrame") -> "StageTexts":
        return replace(self, rows=rows)


def readable(spaced: Iterable[str]) -> list[str]:
    """Text as `identity` writes it, for models that read punctuation and spacing."""
    return [join(text.split()) for text in spaced]
