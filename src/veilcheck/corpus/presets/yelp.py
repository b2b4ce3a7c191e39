"""Reviews from the Yelp Open Dataset, labelled positive or negative by their stars."""

from collections.abc import Iterator
from pathlib import Path

from veilcheck.base.errors import InputError
from veilcheck.corpus.documents import Document, read_columns
from veilcheck.corpus.settings import DatasetSettings

_FILE = "yelp_academic_dataset_review.json"
_COLUMNS = {"text": "text", "author": "user_id", "label": "stars"}
_POSITIVE_FROM = 3


def read_yelp(name: str, path: Path, settings: DatasetSettings, notes: list[str]) -> Iterator[Document]:
    path = path / _FILE if path.is_dir() else path
    threshold = settings.positive_from or _POSITIVE_FROM
    for review in read_columns(name, path, _COLUMNS, settings, notes, remedy=f"The yelp preset reads {_FILE}."):
        try:
            stars = float(review.label or "")
        except ValueError:
            stars = 0
        if not 1 <= stars <= 5:
            raise InputError(f'{path}, {review.place}: "stars" is not a number from 1 to 5. Correct or remove the row.')
        yield review._replace(label="positive" if stars >= threshold else "negative")
    notes.append(f"A review is positive from {threshold:g} stars.")
