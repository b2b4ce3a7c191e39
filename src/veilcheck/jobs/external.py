"""Text that was sanitized elsewhere."""

from collections.abc import Iterator

from veilcheck.corpus.records import find_column, read_records
from veilcheck.corpus.values import as_text
from veilcheck.sanitize.settings import MechanismSettings


def read_external(name: str, settings: MechanismSettings) -> Iterator[tuple[str, str]]:
    """Each document's id and text."""
    assert settings.path is not None
    for record in read_records(settings.path, expect=(settings.id, settings.text)):
        id_column = find_column(settings.path, record.values, settings.id, f"mechanisms.{name}.id")
        text_column = find_column(settings.path, record.values, settings.text, f"mechanisms.{name}.text")
        yield as_text(record.values[id_column]).strip(), as_text(record.values[text_column])
