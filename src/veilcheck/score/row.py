"""A row of corpus.csv or probe.csv. It keeps its flags, so that no figure can be shown without them."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import pandas as pd

from veilcheck.base.statistics import Estimate, Record
from veilcheck.score.corpus import catalog as corpus
from veilcheck.score.definitions import Flag
from veilcheck.score.probe import catalog as probe
from veilcheck.score.verdict import Verdict, decide

Key = Mapping[str, str]


@dataclass(frozen=True)
class Row(Estimate):
    key: Key
    flags: tuple[Flag, ...]

    @classmethod
    def of(cls, record: Record) -> Self:
        half = corpus if "dataset" in record else probe
        names = filter(None, record["flags"].split(";"))
        flags = (half.FLAGS.get(name, Flag(name, "This version does not know the flag.", voids=True)) for name in names)
        value, low, high, sd = (float(record[column]) for column in ("value", "low", "high", "sd"))
        n, missing = (0 if pd.isna(record[column]) else int(record[column]) for column in ("n", "missing"))
        key = {column: str(record[column]) for column in half.KEY_COLUMNS}
        return cls(value, low, high, sd, n, missing, key, tuple(flags))

    def __getitem__(self, column: str) -> str:
        return self.key[column]

    def at(self, columns: Iterable[str]) -> dict[str, str]:
        return {column: self.key[column] for column in columns}

    def flagged(self, name: str) -> bool:
        return any(flag.name == name for flag in self.flags)

    @property
    def known(self) -> bool:
        return math.isfinite(self.value)

    @cached_property
    def void(self) -> bool:
        """Whether the row is no evidence of privacy, however good it looks."""
        return decide(self, self.flags).verdict is Verdict.CANNOT_TELL

    def exceeds(self, limit: float) -> bool:
        """Whether the row is sound, and its whole interval is above the limit."""
        return decide(self, self.flags, most=limit).verdict is Verdict.LEAKS


def rows_of(summary: pd.DataFrame) -> list[Row]:
    return list(map(Row.of, summary.to_dict("records")))


def widest(rows: Iterable[Row], part: str = "") -> list[Row]:
    """Of corpus rows that differ only in their sample, that of all documents, or else of the largest sample.

    A stage is also scored on each reconstructor's sample, and in parts. A headline quotes neither.
    """
    chosen: dict[tuple[str, ...], Row] = {}
    for row in rows:
        if row["subset"].partition(":")[2] == part:
            place = tuple(value for column, value in row.key.items() if column != "subset")
            chosen[place] = max(chosen.get(place, row), row, key=lambda one: corpus.sample_size(one["subset"]))
    return list(chosen.values())
