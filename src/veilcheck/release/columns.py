"""The columns that a release publishes as they are."""

import logging

import pandas as pd

from veilcheck.base.decoding import encodable
from veilcheck.base.errors import InputError, suggest
from veilcheck.corpus.documents import named_columns, read_columns
from veilcheck.release.plan import Plan

_FEW_ROWS = 20
_log = logging.getLogger(__name__)


def listed_columns(plan: Plan, documents: pd.DataFrame) -> pd.DataFrame:
    """Their values as text, with a row for each document."""
    listed = pd.DataFrame(index=documents.index)
    for column in plan.settings.columns:
        if plan.dataset.is_identifier(column):
            raise InputError(
                f'release.columns: "{column}" is in datasets.{plan.settings.dataset}.identifiers, so its values must '
                "not be published. Remove it."
            )
        values = listed[column] = pd.Series(_read(plan, column, documents), documents.index, dtype=str)
        for role, secret in (("text", "the original text"), ("id", "the original ids")):
            if values.str.strip().tolist() == documents[role].str.strip().tolist():
                raise InputError(f'release.columns: "{column}" holds {secret}, which a release must not. Remove it.')
        authors = documents["author"].dropna()
        if len(authors) and values[authors.index].tolist() == authors.tolist():
            _log.warning('release.columns: "%s" names each author, so no mechanism can hide who wrote what.', column)
        elif values.nunique() > max(_FEW_ROWS, len(values) / 2):
            _log.warning('release.columns: most values of "%s" occur once, so they may identify their rows.', column)
    return listed


def _read(plan: Plan, column: str, documents: pd.DataFrame) -> list[str]:
    dataset = plan.dataset
    if dataset.preset or dataset.path is None:
        if column not in ("author", "label"):
            raise InputError(f'release.columns: a preset has no "{column}". {suggest(column, ["author", "label"])}')
        return list(documents[column].fillna(""))
    # Naming the dataset's own columns too makes the reader find the same header, and so the same rows.
    own = {"text": "text"} | named_columns(dataset)
    wanted = {f"{role} column": name for role, name in own.items()} | {"text": column}
    rows = read_columns(plan.settings.dataset, dataset.path, wanted, dataset, [], remedy="Correct release.columns.")
    values = [encodable(row.text) for row in rows]
    if len(values) != len(documents):
        raise InputError(f"{dataset.path} changed while it was read. Run the release again.")
    return values
