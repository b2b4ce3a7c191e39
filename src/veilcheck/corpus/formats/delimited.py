"""CSV and its relatives. The header shows which separator a file uses."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice

from veilcheck.base.decoding import MAX_LINE, read_lines
from veilcheck.corpus.formats.header import HEADER_LIMIT, SEARCHED_ROWS, filled, find_header, name_cells
from veilcheck.corpus.source import Record, Source, counted

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"  # In a table of one column, commas and tabs are text.
_BAD_QUOTES = (
    f"a quoted field is not closed properly or has over {MAX_LINE:,} characters, or the file is cut short. Inside "
    'quotes, write a quotation mark twice (""). Saving the file from a spreadsheet does that for you.'
)


@dataclass(frozen=True)
class _Layout:
    separator: str
    title: list[list[str]]
    title_lines: int
    header: list[str]
    fit: tuple[int, float, int]
    """Expected names in the header, the share of rows that are as wide as it, and its width."""


def read_delimited(source: Source) -> Iterator[Record]:
    if layout := _find_layout(source, _SEPARATORS):
        yield from name_cells(source, _rows(source, layout), layout.title)


def is_table(source: Source) -> bool:
    """Whether a file whose name promises nothing has a header, or a tab in the same places on each line."""
    named, tabbed = _find_layout(source, _SEPARATORS), _find_layout(source, "\t")
    if named is None or tabbed is None:
        return False
    # Lines are a title only above rows that fit their header. Otherwise they are documents.
    has_header = named.fit[0] > 0 and (named.fit[1] > 0.5 or not any(map(filled, named.title)))
    return has_header or (tabbed.fit[1] == 1 and not any(map(filled, tabbed.title)))


def _find_layout(source: Source, separators: str) -> _Layout | None:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    lines = list(islice(read_lines(source.path, source.encoding), 2 * SEARCHED_ROWS))
    if not any(line.strip() for line in lines):
        return None
    if declared := re.fullmatch(r'"?sep=([^"\r\n])"?\s*', lines[0]):  # Excel's hint
        separators, lines[0] = declared[1], "\n"
    return max((_try_separator(source, lines, separator) for separator in separators), key=lambda layout: layout.fit)


def _try_separator(source: Source, lines: list[str], separator: str) -> _Layout:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, ends = [], [0]
    try:
        for row in islice(reader, SEARCHED_ROWS):
            rows.append(row)
            ends.append(reader.line_num)
    except csv.Error as error:
        raise source.error(f"line {ends[-1] + 1}", _BAD_QUOTES) from error
    at = find_header(source, rows)
    header, below = rows[at], [row for row in rows[at + 1 :] if filled(row)]
    # Any file can be read as one column, so that reading wins only where no separator fits most rows.
    share = sum(len(row) == len(header) for row in below) / max(len(below), 1) if len(header) > 1 else 0.5
    chosen = separator if len(header) > 1 else _NO_SEPARATOR
    return _Layout(chosen, rows[:at], ends[at], header, (source.matches(header), share, len(header)))


def _table_lines(source: Source, layout: _Layout) -> Iterator[str]:
    lines = islice(read_lines(source.path, source.encoding), layout.title_lines, None)
    return (line.removeprefix("\ufeff") for line in lines)  # Files that were joined keep their byte-order marks.


def _rows(source: Source, layout: _Layout) -> Iterator[tuple[str, list[str]]]:
    """The header and each row below it."""
    separator, number = layout.separator, layout.title_lines + 1
    lines = _table_lines(source, layout)
    if (header := next(lines, None)) is None:
        return
    spaced = header.count(f"{separator} ") >= header.count(separator) > 0 and separator != "\t"
    line_end = re.compile("\r\n?" if header.endswith("\r") else "\r\n")
    needed = max((index + 1 for index, name in enumerate(layout.header) if name.strip()), default=0)
    has_quoting = cache(lambda: separator != "\t" or _tabs_are_quoted(source, layout))
    lines = chain([header], lines)
    for line in lines:
        place = f"line {number}"
        if spaced or ('"' in line and has_quoting()):
            reader = csv.reader(chain([line], lines), delimiter=separator, skipinitialspace=spaced, strict=True)
            try:
                row = next(reader)
            except csv.Error as error:
                raise source.error(place, _BAD_QUOTES) from error
            number += reader.line_num
            row = [line_end.sub("\n", cell) for cell in row] if reader.line_num > 1 else row
        else:
            number += 1
            row = line.rstrip("\r\n").split(separator) if line.strip() else []
        if (len(row) < needed and filled(row)) or filled(row[len(layout.header) :]):
            raise source.error(
                place,
                f"the row has {counted(len(row), 'field')}, but the header has {len(layout.header)}. Put text that "
                f"holds {'a tab' if separator == chr(9) else repr(separator)} or a line break in double quotes, "
                "and remove any totals or remarks below the table."
                + (f" {HEADER_LIMIT}" if source.expect and not source.matches(layout.header) else ""),
            )
        yield place, row


def _tabs_are_quoted(source: Source, layout: _Layout) -> bool:
    """Spreadsheets quote tab-separated text and most programs do not. Only the whole file tells which this is."""
    if any(line.count("\t") + 1 != len(layout.header) for line in _table_lines(source, layout) if line.strip()):
        return True
    reader = csv.reader(_table_lines(source, layout), delimiter="\t", strict=True)
    try:
        return sum(1 for _ in reader) == reader.line_num
    except csv.Error:
        return False
