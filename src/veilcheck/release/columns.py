"""The columns of a release: those that it protects, and those that it publishes as they are."""

import logging
from collections.abc import Iterable, Sequence

import pandas as pd

from veilcheck.base import finder
from veilcheck.base.decoding import encodable
from veilcheck.base.errors import InputError, suggest
from veilcheck.base.matching import quotes, squash
from veilcheck.corpus.documents import named_columns, read_columns
from veilcheck.corpus.known import read_entries
from veilcheck.corpus.load import read_documents
from veilcheck.release.plan import ReleasePlan
from veilcheck.score.corpus.leaks import Leak

CELLS = "cells"
"""With `release.text`, a frame's column of lists: a text for each protected column. Its `text` is then their whole."""
PLACED = ["id", *Leak._fields, "column"]
"""The columns of a frame of leaks, each in an original's row and in a column of the bundle."""
BETWEEN_CELLS = "\n\n"
_FEW_ROWS = 20
_VALUES_TAGGED, _CHARACTERS_TAGGED = 1000, 500
_LONGEST_CODE = 3
"""A value this short, such as TUR or de, has no context to go by, and the tagger takes many a code for a name."""
_PERSONAL = {"person": "person", "email": "contact", "handle": "contact", "phone": "contact"}
_log = logging.getLogger(__name__)


def read_source(plan: ReleasePlan) -> pd.DataFrame:
    if not plan.settings.text:
        return read_documents(plan.settings.dataset, plan.dataset)
    if plan.dataset.preset or plan.dataset.path is None:
        raise InputError("release.text names columns of a file, and the dataset is a preset. Remove it.")
    columns = [_read(plan, column, "release.text") for column in plan.settings.text]
    cells = list(map(list, zip(*columns, strict=False)))
    return read_documents(plan.settings.dataset, plan.dataset, list(map(whole, cells))).assign(**{CELLS: cells})


def whole(cells: Iterable[str]) -> str:
    return BETWEEN_CELLS.join(filter(None, cells))


def cells_of(frame: pd.DataFrame) -> list[Sequence[str]]:
    return list(frame[CELLS]) if CELLS in frame else [(text,) for text in frame["text"]]


def protected_columns(plan: ReleasePlan, frame: pd.DataFrame) -> pd.DataFrame:
    """The texts of a frame, under their names in the bundle."""
    return pd.DataFrame(map(list, cells_of(frame)), frame.index, list(plan.settings.text or ["text"]), dtype=str)


def listed_columns(plan: ReleasePlan, documents: pd.DataFrame) -> pd.DataFrame:
    """The values of `release.columns` as text, with a row for each document."""
    listed = pd.DataFrame(index=documents.index)
    for column in plan.settings.columns:
        if plan.dataset.is_identifier(column):
            raise InputError(
                f'release.columns: "{column}" is in datasets.{plan.settings.dataset}.identifiers, so its values must '
                "not be published. Remove it."
            )
        values = listed[column] = pd.Series(_listed(plan, column, documents), documents.index, dtype=str)
        _refuse_a_copy(column, values, documents)
        if names_authors(values, documents):
            _log.warning('release.columns: "%s" names each author, so no mechanism can hide who wrote what.', column)
        elif values.nunique() > max(_FEW_ROWS, len(values) / 2):
            _log.warning('release.columns: most values of "%s" occur once, so they may identify their rows.', column)
    return listed


def people_named(plan: ReleasePlan, listed: pd.DataFrame, documents: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Where the finder sees people in the listed columns, and a sentence for each such column. It reads a sample."""
    dataset, leaks, sentences = plan.dataset, [], []
    ignored = set(map(squash, read_entries("ignore", dataset.ignore, dataset.encoding))) if dataset.ignore else set()
    for column, values in listed.items():
        if names_authors(values, documents):  # Whoever lists the author means to, and has been warned.
            continue
        distinct = values[values.str.strip().str.len() > _LONGEST_CODE].drop_duplicates()
        sample = distinct.sample(min(len(distinct), _VALUES_TAGGED), random_state=0).str[:_CHARACTERS_TAGGED]
        found = finder.find_identifiers(sample.tolist(), plan.study.score.tagger) if len(sample) else []
        own = [
            (name, *Leak.at(value, start, end, _PERSONAL[kind]), column)
            for name, value, spans in zip(documents["id"][sample.index], sample, found, strict=True)
            for start, end, kind in spans
            if kind in _PERSONAL and ignored.isdisjoint((squash(value), squash(value[start:end])))
        ]
        if count := len({name for name, *_ in own}):
            sentences.append(
                f'The column "{column}" seems to name a person or an account in {count:,} of {len(sample):,} '
                "different values that were read."
            )
        leaks += own
    return pd.DataFrame(leaks, columns=PLACED), sentences


def _refuse_a_copy(column: str, values: pd.Series, documents: pd.DataFrame) -> None:
    filled = values.str.strip() != ""
    rows = list(zip(values[filled], cells_of(documents[filled]), strict=True))
    copies = {
        "the original text": sum(any(quotes(value, cell) for cell in cells) for value, cells in rows),
        "the original ids": int((values.str.strip() == documents["id"].str.strip()).sum()),
    }
    for secret, count in copies.items():
        if 2 * count > len(rows):
            raise InputError(
                f'release.columns: "{column}" holds {secret} in {count:,} of {len(values):,} rows, which a release '
                "must not. Remove it."
            )


def names_authors(values: pd.Series, documents: pd.DataFrame) -> bool:
    authors = documents["author"].dropna()
    return len(authors) > 0 and values[authors.index].tolist() == authors.tolist()


def _listed(plan: ReleasePlan, column: str, documents: pd.DataFrame) -> list[str]:
    if plan.dataset.preset or plan.dataset.path is None:
        if column not in ("author", "label"):
            raise InputError(f'release.columns: a preset has no "{column}". {suggest(column, ["author", "label"])}')
        return list(documents[column].fillna(""))
    values = _read(plan, column, "release.columns")
    if len(values) != len(documents):
        raise InputError(f"{plan.dataset.path} changed while it was read. Run the release again.")
    return values


def _read(plan: ReleasePlan, column: str, key: str) -> list[str]:
    dataset = plan.dataset
    assert dataset.path is not None
    if not dataset.path.exists():
        raise InputError(f"datasets.{plan.settings.dataset}: {dataset.path} does not exist. Correct its `path`.")
    # Naming the dataset's own columns too makes the reader find the same header, and so the same rows.
    own = {"text": "text"} | named_columns(dataset)
    wanted = {f"{role} column": name for role, name in own.items()} | {"text": column}
    rows = read_columns(plan.settings.dataset, dataset.path, wanted, dataset, [], remedy=f"Correct {key}.")
    return [encodable(row.text) for row in rows]
