"""A release's leaks.csv: what the measures and the search found, by original id and by the bundle's column."""

from collections.abc import Iterator

import pandas as pd

from veilcheck.release.columns import BETWEEN_CELLS, PLACED, protected_columns
from veilcheck.release.plan import ReleasePlan
from veilcheck.score.corpus.leak_table import COLUMNS, gravest_first
from veilcheck.score.corpus.leaks import Leak


def release_leaks(plan: ReleasePlan, chosen: str, *found: pd.DataFrame) -> pd.DataFrame:
    """Each frame has the columns `PLACED`."""
    leaks = pd.concat(frame[PLACED] for frame in found).assign(**plan.key, reconstructor=chosen, repeat=0)
    return gravest_first(leaks[[*COLUMNS, "column"]].drop_duplicates(["id", "kind", "start", "end", "column"]))


def in_columns(plan: ReleasePlan, measured: pd.DataFrame, published: pd.DataFrame, ids: pd.DataFrame) -> pd.DataFrame:
    """The measures know a row by its new id, and read its protected columns as one text."""
    cells = protected_columns(plan, published[published["id"].isin(measured["id"])].set_index("id")).to_dict("index")
    original_ids = dict(zip(ids["id"], ids["original_id"], strict=True))
    rows = []
    for leak in measured.itertuples():
        for column, text, offset in _offsets(cells[leak.id]):
            start, end = max(0, leak.start - offset), min(len(text), leak.end - offset)
            if start < end:
                rows.append((original_ids[leak.id], *Leak.at(text, start, end, leak.kind), column))
    return pd.DataFrame(rows, columns=PLACED)


def _offsets(cells: dict[str, str]) -> Iterator[tuple[str, str, int]]:
    offset = 0
    for column, text in cells.items():
        if text:
            yield column, text, offset
            offset += len(text) + len(BETWEEN_CELLS)
