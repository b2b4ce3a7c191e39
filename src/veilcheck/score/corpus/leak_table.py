"""leaks.csv: a row for each span that an attack found in a protected text, people first. It is private."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from veilcheck.base.tables import read_metadata, read_table
from veilcheck.score.corpus.catalog import DECIDING_KINDS, ORIGINAL
from veilcheck.score.corpus.leaks import LEAKS, Leak, decode

SETTING = ["dataset", "mechanism", "budget", "epsilon", "reconstructor", "repeat"]
COLUMNS = [*SETTING, "id", *Leak._fields]
_DECIDING = [*DECIDING_KINDS, "listed", "term", "copy", "attribute"]
"""The kinds that count for a verdict, the gravest first. Any other only narrows the search for a person."""
_READ = ["stage", "reconstructor", "repeat", "id", LEAKS]


def read_leaks(paths: Iterable[Path]) -> pd.DataFrame:
    """The table of these score files. Those of earlier releases hold no spans."""
    with_spans = (path for path in paths if LEAKS in pq.read_schema(path).names)
    return leak_table((read_metadata(path)["key"], read_table(path, _READ)) for path in with_spans)


def leak_table(frames: Iterable[tuple[Mapping[str, str], pd.DataFrame]]) -> pd.DataFrame:
    """From each cell's key and observations."""
    rows = []
    for key, frame in frames:
        found = frame.loc[(frame[LEAKS] != "") & (frame["stage"] != ORIGINAL), _READ].drop_duplicates()
        for _, reconstructor, repeat, name, stored in found.itertuples(index=False):
            setting = (key["dataset"], key["mechanism"], key["budget"], key["epsilon"], reconstructor, repeat)
            rows += [(*setting, name, *leak) for leak in decode(stored)]
    return gravest_first(pd.DataFrame(rows, columns=COLUMNS))


def gravest_first(leaks: pd.DataFrame) -> pd.DataFrame:
    """Without repeats, since several metrics may find one span."""
    ranked = leaks.drop_duplicates().assign(rank=lambda rows: rows["kind"].map(_rank))
    return ranked.sort_values(["rank", "kind", *SETTING, "id", "start"], ignore_index=True).drop(columns="rank")


def decides(kind: str) -> bool:
    return _rank(kind) < len(_DECIDING)


def _rank(kind: str) -> int:
    family = kind.partition("=")[0]
    return _DECIDING.index(family) if family in _DECIDING else len(_DECIDING)
