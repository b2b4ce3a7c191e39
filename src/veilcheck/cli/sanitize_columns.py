"""The columns of the file that `veilcheck sanitize` reads: which are sanitized, which copied, and which left out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from veilcheck.base.errors import InputError
from veilcheck.base.progress import progress
from veilcheck.base.tokens import tokenize
from veilcheck.cli.sanitize_others import OtherColumn, shown
from veilcheck.corpus.formats.parquet import parquet_schema
from veilcheck.corpus.records import Record, find_column, read_records
from veilcheck.corpus.source import first_few, fold
from veilcheck.corpus.values import Field, as_text, fields
from veilcheck.sanitize.inputs import MAX_CHARACTERS

_CHARACTERS_AT_ONCE = 250_000
_RECORDS_AT_ONCE = 1024
_MAX_COLUMNS = 20_000
_SHOWN_COLUMNS = 30


class Columns:
    """They are found by reading all of the file, since JSON records may differ in their keys."""

    def __init__(
        self,
        path: Path,
        text: Sequence[str],
        keep: Sequence[str],
        drop: Sequence[str],
        sheet: str | None,
        encoding: str | None,
    ) -> None:
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise InputError(f"{path} is a pipe or a device, and must be read twice. Save it to a file first.")
        self.path, self._folded = path, set(map(fold, text))
        self._read = partial(read_records, path, expect=[*text, *keep, *drop], sheet=sheet, encoding=encoding)
        self.records = 0
        self._places: dict[str, int] = {}
        self._objects: dict[str, None] = {}
        """The names of nested objects, such as user for user.bio."""
        self._others: dict[str, OtherColumn] = defaultdict(OtherColumn)
        self._texts, self._empty, self._tokens = Counter[str](), Counter[str](), Counter[str]()
        self._side_by_side: set[frozenset[str]] = set()
        with progress("Counting", None) as advance:
            for record in self._read(notes=None):
                self._count(record)
                advance(1)
        if not self.records:
            raise InputError(f"{path} holds no records. It needs a header and rows, or JSON objects.")
        named = {self._find(column, "--text", self._places) for column in text}
        # "Text" in some records and "text" in others is one column. Side by side in one record, they are two.
        rivals = {
            name for group in self._side_by_side for own in named & group for name in group if fold(name) == fold(own)
        }
        self.chosen = named | (self._texts.keys() - rivals)
        self.texts, self.empty_texts, self.tokens = (
            sum(counts[name] for name in self.chosen) for counts in (self._texts, self._empty, self._tokens)
        )
        kept, self._dropped = self._named(keep, "--keep"), self._named(drop, "--drop")
        self.copied = [name for name in self._places if name not in self.chosen and not _within(name, self._dropped)]
        for name in self._places:
            if (name in self.chosen) + (name in kept) + _within(name, self._dropped) > 1:
                raise InputError(f"The column {self.listing([name])} is named twice by --text, --keep and --drop.")
        self._refuse_doubtful([name for name in self.copied if not _within(name, kept)])

    def _count(self, record: Record) -> None:
        self.records += 1
        cells = list(fields(record.values, self._folded))
        for cell in cells:
            self._places.setdefault(cell.name, len(self._places) + 1)
            if cell.holder is not record.values:
                self._objects |= dict.fromkeys(_parents(cell.name))
        if len(self._places) > _MAX_COLUMNS:
            raise InputError(f"{self.path} has more than {_MAX_COLUMNS:,} columns. Keep those that you need.")
        own = {cell.name: self._text(record, cell) for cell in cells if fold(cell.name) in self._folded}
        self._side_by_side.add(frozenset(own))
        originals = list(own.values())
        for cell in cells:
            if cell.name not in own:
                self._others[cell.name].add(cell.value, originals)
            else:
                tokens = len(tokenize(own[cell.name]))
                self._texts[cell.name] += cell.value is not None
                self._empty[cell.name] += cell.value is not None and not tokens
                self._tokens[cell.name] += tokens

    def _text(self, record: Record, cell: Field) -> str:
        place = f'{self.path}, {record.place}: "{cell.name}"'
        if isinstance(value := cell.value, list | tuple | dict):
            raise InputError(f"{place} holds several values. Name a column that holds one text.")
        if len(text := as_text(value)) > MAX_CHARACTERS:
            raise InputError(f"{place} has more than {MAX_CHARACTERS:,} characters. Split it.")
        return text

    def _find(self, column: str, flag: str, names: Iterable[str]) -> str:
        listed = [name if fold(name) == fold(column) else self._shown(name) for name in names]
        return find_column(self.path, listed, column, flag)

    def _named(self, columns: Sequence[str], flag: str) -> set[str]:
        return {self._find(column, flag, {**self._places, **self._objects}) for column in columns}

    def _refuse_doubtful(self, names: Sequence[str]) -> None:
        doubts = [f'"{self._shown(name)}" {doubt}.' for name in names if (doubt := self._doubt(name))]
        if doubts:
            if len(doubts) > _SHOWN_COLUMNS:
                doubts[_SHOWN_COLUMNS:] = [f"There are {len(doubts):,} such columns."]
            raise InputError(
                f"These columns would be copied as they are, so nothing was written. {' '.join(doubts)} "
                "Name each with --text to sanitize it, --drop to leave it out, or --keep to copy it."
            )

    def _doubt(self, name: str) -> str | None:
        if fold(name) in self._folded:
            return "is spelled like a column that is sanitized"
        return self._others[name].doubt(name)

    def _shown(self, name: str) -> str:
        return shown(name, self._places.get(name, 0))

    def listing(self, names: Sequence[str]) -> str:
        """For a message."""
        return first_few(list(map(self._shown, names)), _SHOWN_COLUMNS)

    def batches(self) -> Iterator[tuple[list[Record], list[Field]]]:
        """Records, with the cells to sanitize. A missing value stays missing."""
        records: list[Record] = []
        cells: list[Field] = []
        size = 0
        for record in self._read(notes=[]):
            records.append(record)
            for cell in fields(record.values, self._folded):
                size += len(value) if isinstance(value := cell.value, str) else 1
                if cell.name in self.chosen and value is not None:
                    cells.append(cell)
            if size >= _CHARACTERS_AT_ONCE or len(records) == _RECORDS_AT_ONCE:
                yield records, cells
                records, cells, size = [], [], 0
        yield records, cells

    def without_dropped(self, record: Record) -> dict[str, Any]:
        def pruned(values: dict[str, Any], prefix: str) -> dict[str, Any]:
            return {
                key: pruned(value, f"{prefix}{key}.") if isinstance(value, dict) else value
                for key, value in values.items()
                if not _within(f"{prefix}{key}", self._dropped)
            }

        return pruned(record.values, "") if self._dropped else record.values

    def parquet_schema(self) -> Any:
        """The output's Arrow types, if the input is Parquet."""
        import pyarrow as pa

        def pruned(types: Iterable[Any], prefix: str) -> Iterator[Any]:
            for each in types:
                if _within(prefix + each.name, self._dropped):
                    continue
                if not pa.types.is_struct(each.type):
                    yield each
                elif inner := list(pruned(each.type, f"{prefix}{each.name}.")):  # Parquet holds no empty object.
                    yield each.with_type(pa.struct(inner))

        schema = parquet_schema(self.path, self.chosen)
        return None if schema is None else pa.schema(pruned(schema, ""))


def _parents(name: str) -> list[str]:
    return [name[:place] for place, character in enumerate(name) if character == "."]


def _within(name: str, names: set[str]) -> bool:
    """Whether it is one of the names, or lies in an object that is."""
    return name in names or not names.isdisjoint(_parents(name))
