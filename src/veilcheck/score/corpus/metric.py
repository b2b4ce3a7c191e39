"""The base of every corpus metric, ours or a user's, and each stage's texts in the one form that it reads."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np

from veilcheck.base.parts import Part
from veilcheck.base.rewriter import Status
from veilcheck.base.settings import NONE
from veilcheck.base.statistics import Bounds
from veilcheck.base.tokens import join
from veilcheck.score.corpus.cache import Cache
from veilcheck.score.definitions import About, Better, Definition

if TYPE_CHECKING:
    import pandas as pd

    from veilcheck.sanitize.sanitizer import Sanitizer

Frames = Iterator["pd.DataFrame"]


@dataclass(frozen=True)
class Scoring:
    """What a metric works with, at any stage. `documents` are the rows of the original's `StageTexts`."""

    documents: "pd.DataFrame"
    cache: Cache
    seed: int
    train_is_sampled: bool
    sanitizer: "Callable[[], Sanitizer] | None" = None
    """Opens the cell's mechanism with noise of its own, if an attacker can run it without a language model."""


@dataclass(frozen=True)
class StageTexts:
    """One stage's text: a row for each document and repeat, in the order of `repeat` and `position`.

    `position` numbers the test documents in sample order, and then the train documents. `text` and `original` are
    tokens with a space between them, and `raw` and `written` are the original and this stage's text as they were
    written. A document is tested in its `fold`, and trained on in all others. `draw` numbers the mechanism's repeats,
    and `epsilon` is what each token got. `sample` is the number of documents if they are a sample, and otherwise 0.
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


def readable(spaced: Iterable[str]) -> list[str]:
    """Text as `identity` writes it, for models that read punctuation and spacing."""
    return [join(text.split()) for text in spaced]


class Metric(Part):
    """Set `name` and write `measure`. A constructor's arguments name the keys of `score` that it is given."""

    name: ClassVar[str]
    title: ClassVar[str] = ""
    """What the report calls it, if not by its name."""
    better: ClassVar[Better] = None
    """The end that the publisher wants: "higher" or "lower"."""
    about: ClassVar[About] = "privacy"
    """A release takes a "privacy" metric after its own attack too, and a "utility" metric on the bundle alone."""
    bounds: ClassVar[Bounds] = None
    """The least and the most that a document can score. Without them, equal scores give an interval of no width."""

    _predicts: ClassVar[Literal["author", "label"] | None] = None
    """The column that its classifiers learn from the train split."""
    _runs_mechanism: ClassVar[bool] = False
    """Whether it opens `Scoring.sanitizer`, so that its jobs need what the mechanism needs."""
    _definitions: ClassVar[Mapping[str, Definition]] = {}
    """The metrics of a built-in group, which writes `_observe` in place of `measure`."""

    def measure(self, originals: list[str], texts: list[str]) -> Iterable[float | None]:
        """One number for each original and its protected text. None or NaN leaves a document unscored."""
        raise NotImplementedError

    @classmethod
    def _define(cls) -> Mapping[str, Definition]:
        return cls._definitions or {cls.name: Definition(cls.title or cls.name, cls.better, cls.about, cls.bounds)}

    def _observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        """The definition is stored too, so that a summary and a report need no plug-in."""
        definition = json.dumps(asdict(self._define()[self.name]))
        for stage in stages:
            values = [value for _, rows in stage.ok.groupby("repeat") for value in self._measure_checked(rows)]
            yield stage.observe(self.name, NONE, value=np.array(values, float)).assign(definition=definition)

    def _measure_checked(self, rows: "pd.DataFrame") -> Iterator[float]:
        answer = self.measure(rows["raw"].tolist(), rows["written"].tolist())
        if isinstance(answer, Mapping | Set | bytes) or not isinstance(answer, Iterable):
            raise TypeError(f"measure returned a {type(answer).__name__}. Return a list of one number for each text")
        values = np.array([np.nan if value is None else value for value in answer])
        if values.shape != (len(rows),) or values.dtype.kind not in "biuf":
            raise ValueError(f"measure got {len(rows)} texts, and must return one number or None for each")
        least, most = self.bounds or (-np.inf, np.inf)
        if len(outside := values[np.isinf(values) | (values < least) | (values > most)]):
            raise ValueError(f"measure returned {outside[0]}. Return finite numbers within the metric's bounds")
        return iter(values)
