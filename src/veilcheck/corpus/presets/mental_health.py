"""Posts of the Mental Health Blog corpus, labelled by their category."""

from collections.abc import Iterator
from pathlib import Path

from veilcheck.corpus.documents import Document, named_columns, read_columns
from veilcheck.corpus.settings import DatasetSettings

_COLUMNS = {"text": "post", "author": "author", "label": "category"}


def read_mental_health(name: str, path: Path, settings: DatasetSettings, notes: list[str]) -> Iterator[Document]:
    return read_columns(name, path, _COLUMNS | named_columns(settings), settings, notes)
