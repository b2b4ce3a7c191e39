"""The base of every corpus metric, ours or a user's."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import asdict
from typing import TYPE_CHECKING, ClassVar, Literal

import numpy as np

from veilcheck.base.parts import Part
from veilcheck.base.settings import NONE
from veilcheck.base.statistics import Bounds
from veilcheck.score.corpus.texts import Frames, Scoring, StageTexts
from veilcheck.score.definitions import About, Better, Definition

if TYPE_CHECKING:
    import pandas as pd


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
