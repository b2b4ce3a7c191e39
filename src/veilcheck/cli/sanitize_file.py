"""Streams a file through a sanitizer: one pass to count, and one to rewrite."""

import logging
import os
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from veilcheck.base.errors import InputError, VeilcheckError, printable
from veilcheck.base.matching import quotes
from veilcheck.base.progress import progress
from veilcheck.base.tokens import tokenize
from veilcheck.corpus.formats.parquet import parquet_schema
from veilcheck.corpus.records import Record, find_column, read_records
from veilcheck.corpus.source import counted, first_few, fold
from veilcheck.corpus.values import Field, as_text, fields
from veilcheck.corpus.writers import write_records
from veilcheck.sanitize.guarantee import Guarantee
from veilcheck.sanitize.inputs import MAX_CHARACTERS
from veilcheck.sanitize.result import Totals
from veilcheck.sanitize.sanitizer import Sanitizer

_CHARACTERS_AT_ONCE = 250_000
_RECORDS_AT_ONCE = 1024
_MAX_COLUMNS = 20_000
_SHOWN_COLUMNS = 30
_SHORTEST_QUOTE = 12
_LONGEST_FILE_NAME = 255
_log = logging.getLogger(__name__)


class TextColumns:
    """The columns to sanitize in a file, found by reading all of it: JSON records may differ in their keys."""

    def __init__(self, path: Path, wanted: Sequence[str], sheet: str | None, encoding: str | None) -> None:
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise InputError(f"{path} is a pipe or a device, and must be read twice. Save it to a file first.")
        self.path, self._folded = path, set(map(fold, wanted))
        self._read = partial(read_records, path, expect=wanted, sheet=sheet, encoding=encoding)
        self.records = 0
        self.quoting: Counter[str] = Counter()
        """For each other column, the rows in which it holds the text too."""
        texts: Counter[str] = Counter()
        tokens: Counter[str] = Counter()
        names: dict[str, None] = {}
        side_by_side: set[frozenset[str]] = set()
        for record in self._counting():
            self.records += 1
            cells = list(fields(record.values, self._folded))
            names |= dict.fromkeys(cell.name for cell in cells)
            if len(names) > _MAX_COLUMNS:
                raise InputError(f"{path} has more than {_MAX_COLUMNS:,} columns. Keep those that you need.")
            copied = [cell for cell in cells if fold(cell.name) not in self._folded]
            cells = [cell for cell in cells if fold(cell.name) in self._folded]
            self.quoting.update(_quoting(copied, [self._text(record, cell) for cell in cells]))
            side_by_side.add(frozenset(cell.name for cell in cells))
            for cell in cells:
                texts[cell.name] += cell.value is not None
                tokens[cell.name] += len(tokenize(self._text(record, cell)))
        if not self.records:
            raise InputError(f"{path} holds no records. It needs a header and rows, or JSON objects.")
        named = {find_column(path, names, column, "--text") for column in wanted}
        # "Text" in some records and "text" in others is one column. Side by side in one record, they are two.
        rivals = {name for group in side_by_side for own in named & group for name in group if fold(name) == fold(own)}
        self.chosen = named | (texts.keys() - rivals)
        self.others = [name for name in names if name not in self.chosen]
        self.mean_tokens = sum(map(tokens.__getitem__, self.chosen)) / max(1, sum(map(texts.__getitem__, self.chosen)))

    def _counting(self) -> Iterator[Record]:
        with progress("Counting", None) as advance:
            for record in self._read(notes=None):
                yield record
                advance(1)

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

    def _text(self, record: Record, cell: Field) -> str:
        place = f'{self.path}, {record.place}: "{cell.name}"'
        if isinstance(value := cell.value, list | tuple | dict):
            raise InputError(f"{place} holds several values. Name a column that holds one text.")
        if len(text := as_text(value)) > MAX_CHARACTERS:
            raise InputError(f"{place} has more than {MAX_CHARACTERS:,} characters. Split it.")
        return text


def _quoting(copied: Sequence[Field], originals: Sequence[str]) -> set[str]:
    # A value too short to hold a run of words is not worth splitting the text for.
    least = min([_SHORTEST_QUOTE, *map(len, filter(None, originals))])
    values = [(cell.name, cell.value) for cell in copied if isinstance(cell.value, str) and len(cell.value) >= least]
    return {name for name, value in values if any(quotes(value, original) for original in originals)}


def check_target(target: Path, inputs: Sequence[Path]) -> None:
    for path in (target, *inputs):
        if any(len(os.fsencode(part)) > _LONGEST_FILE_NAME for part in path.parts):
            raise InputError(f"{path} has a name of over {_LONGEST_FILE_NAME} bytes. Choose a shorter one.")
    if target.exists() and not target.is_file():
        raise InputError(f"{target} is a folder or a device. Name a file to write, such as sanitized.csv.")
    for path in inputs:
        if target.resolve().is_relative_to(path.resolve()) or (
            target.exists() and path.exists() and target.samefile(path)
        ):
            raise InputError(
                f"Writing {target} would change {path}, which this command also uses. Choose another name."
            )


def rewrite_file(columns: TextColumns, target: Path, sanitizer: Sanitizer) -> Totals:
    """Write every record, in order, or else nothing."""
    sanitizer.fix_budget(columns.mean_tokens)
    totals = Totals()

    def rewritten() -> Iterator[dict[str, Any]]:
        nonlocal totals
        failed = 0
        with progress("Sanitizing", columns.records) as advance:
            for records, cells in columns.batches():
                result = sanitizer.sanitize([as_text(cell.value) for cell in cells])
                for cell, text in zip(cells, result.texts, strict=True):
                    cell.holder[cell.key] = text
                totals = totals.adding(result.counts)
                failed += result.failed
                yield from (record.values for record in records)
                advance(len(records))
        if failed:
            fault = f"{sanitizer.guarantee.mechanism} failed on {failed:,} of {counted(totals.documents, 'text')}"
            if failed == totals.documents - totals.empty:
                raise VeilcheckError(f"{fault}, so nothing was written. Correct the mechanism.")
            _log.warning("%s. Their cells are left empty.", fault)

    write_records(target, rewritten(), parquet_schema(columns.path, columns.chosen))
    _warn(columns, totals, sanitizer.guarantee)
    return totals


def _warn(columns: TextColumns, totals: Totals, guarantee: Guarantee) -> None:
    if columns.others:
        shown = printable(first_few(columns.others, _SHOWN_COLUMNS))
        _log.warning("These columns are copied as they are, not sanitized: %s.", shown)
    for name, rows in columns.quoting.most_common(_SHOWN_COLUMNS):
        _log.warning(
            'The column "%s" holds the original text, or a passage of it, in %s. Remove it before you share the file, '
            "or name it with --text too.",
            printable(name),
            counted(rows, "row"),
        )
    if guarantee.notion is None and not guarantee.whole_texts:
        return
    if totals.mostly_unchanged:
        remedy = "Lower --epsilon, or cap short texts with --max-token-epsilon."
        if guarantee.whole_texts and not guarantee.proved:
            remedy = "Read them before you share the file."
        elif 2 * totals.uncovered > totals.tokens:
            remedy = "Most tokens lie outside this guarantee at any ε. Try cmp, with --coverage all."
        _log.warning(
            "%s of %s came out mostly unchanged. %s",
            f"{totals.mostly_unchanged:,}",
            counted(totals.documents, "text"),
            remedy,
        )
    if totals.largely_unknown:
        _log.warning(
            "The table lacks most words in %s. For another language, name its --vectors.",
            counted(totals.largely_unknown, "text"),
        )


def summary_of(columns: TextColumns, target: Path, totals: Totals, guarantee: Guarantee) -> str:
    unknown = "" if guarantee.whole_texts else f", {totals.unknown:,} of them unknown to the table"
    summary = (
        f"Wrote {counted(columns.records, 'row')} to {target}: {counted(totals.tokens, 'token')}{unknown}; "
        f"{counted(totals.empty, 'empty text')}."
    )
    several = (
        " Each cell is a document of its own, so a row's losses add up." if totals.documents > columns.records else ""
    )
    return f"{printable(summary)}\n\n{textwrap.fill(f'{guarantee}{several}', 100)}"
