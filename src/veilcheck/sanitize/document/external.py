"""The baseline `external`: text that was sanitized elsewhere, joined by id."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from veilcheck.base.errors import InputError
from veilcheck.base.rewriter import Outcome, Texts
from veilcheck.base.tokens import tokenize
from veilcheck.sanitize.mechanism import DocumentMechanism


class External(DocumentMechanism):
    _entry_keys = ()
    is_baseline = True
    takes_any_text = False

    def __init__(
        self,
        rows: Iterable[tuple[str, str]] | Mapping[str, str] | None = None,
        *,
        path: Annotated[Path, Field(description="the file of text that was sanitized elsewhere.")],
        text: Annotated[str, Field(description="that file's text column.")] = "text",
        id: Annotated[str, Field(description="that file's column of the dataset's ids.")] = "id",
    ) -> None:
        self._path = path
        self._texts: dict[str, str] = {}
        for name, sanitized in rows.items() if isinstance(rows, Mapping) else rows or _read(path, text, id):
            if str(name) in self._texts:
                raise InputError(f'{path} has the id "{name}" twice. Keep one sanitized text for each document.')
            self._texts[str(name)] = sanitized

    @classmethod
    def check_files(cls, settings: Mapping[str, Any]) -> None:
        next(_read(**settings), None)

    def rewrite(self, texts: Texts, epsilons: object, generators: object) -> list[Outcome]:
        # A missing text must not pass for an empty one, which would look perfectly private.
        if missing := [name for name in texts.ids if not isinstance(self._texts.get(name), str)]:
            raise InputError(
                f'{self._path} has no text for {len(missing)} of these {len(texts)} ids, such as "{missing[0]}". '
                "Give every document of the dataset a row, under the dataset's own id."
            )
        return [Outcome.of_tokens(tokenize(self._texts[name])) for name in texts.ids]


def _read(path: Path, text: str, id: str) -> Iterator[tuple[str, str]]:
    from veilcheck.corpus.records import find_column, read_records
    from veilcheck.corpus.values import as_text

    for record in read_records(path, expect=(id, text)):
        id_column = find_column(path, record.values, id, "the external mechanism's `id`")
        text_column = find_column(path, record.values, text, "the external mechanism's `text`")
        yield as_text(record.values[id_column]).strip(), as_text(record.values[text_column])
