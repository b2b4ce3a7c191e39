"""What CSV files and sheets share: find the header among the first rows, then name each row's cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any

from veilcheck.corpus.source import Record, Source, counted

SEARCHED_ROWS = 100
HEADER_LIMIT = f"A header must be in the first {SEARCHED_ROWS} rows."

_TOTALS = re.compile(r"(grand )?(total[se]?|sum|summe|gesamt|totaal|somme|suma):?(\0[-+\d.,' ]+)+", re.IGNORECASE)
_IMPORT_ID = re.compile(r"""\{["']ImportId["']:""")

Cells = Sequence[Any]


def filled(row: Cells) -> int:
    return sum(not _is_blank(cell) for cell in row)


def _texts(row: Cells) -> list[str]:
    return [str(cell).strip() for cell in row if not _is_blank(cell)]


def _is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def find_header(source: Source, rows: Sequence[Cells]) -> int:
    """The first row that names the most expected columns; failing that, the first as wide as most rows."""
    widths = Counter(filled(row) for row in rows if filled(row))
    usual = max(widths, key=lambda width: (widths[width], width), default=0)

    def fit(index: int) -> tuple[int, bool]:
        matches, width = source.matches(rows[index]), filled(rows[index])
        # A lone match below a row that is just as full is a value, such as "text" in a column of content types.
        is_value = matches == 1 and width > 2 and index > 0 and filled(rows[index - 1]) >= width
        # Nothing tells a title from a document in a single column, so its header is its first line.
        is_document = width == 1 and 1 in (usual, len(rows[index])) and any(map(filled, rows[:index]))
        return 0 if is_value or is_document else matches, width >= usual

    return max(range(len(rows)), key=fit)


def name_cells(source: Source, rows: Iterator[tuple[str, Cells]], title: Iterable[Cells]) -> Iterator[Record]:
    """Records from `rows`, the first of which is the header. `title` is what stood above it."""
    place, header = next(rows)
    names = _names(source, place, header)
    if skipped := sum(filled(row) > 0 for row in title):
        source.notes.append(f"Skipped {counted(skipped, 'row')} above the header, which is on {place}.")
    empty = repeated = 0
    for place, row in _without_totals(source, _without_survey_headers(source, rows)):
        # In a table of one column, a quoted empty field is the only way to write an empty text.
        if all(map(_is_blank, row)) and not (len(header) == 1 and list(row) == [""]):
            empty += 1
        elif len(names) > 1 and row == header:
            repeated += 1
        else:
            values = {name: row[index] if index < len(row) else None for index, name in names.items()}
            if len(row) > len(names):
                unnamed = (index for index, cell in enumerate(row) if index not in names and not _is_blank(cell))
                values |= {f"column {index + 1}": row[index] for index in unnamed}
            yield Record(place, values)
    if empty:
        source.notes.append(f"Skipped {counted(empty, 'empty row')}.")
    if repeated:
        source.notes.append(f"Skipped {counted(repeated, 'repeat')} of the header.")


def _without_survey_headers(source: Source, rows: Iterator[tuple[str, Cells]]) -> Iterator[tuple[str, Cells]]:
    """A Qualtrics export has two more header rows: the questions, and then their ids for import."""
    top = list(islice(rows, 2))
    for count, (place, row) in enumerate(top, 1):
        if filled(row) and all(map(_IMPORT_ID.match, _texts(row))):
            source.notes.append(f"Skipped {counted(count, 'more header row')} of a survey export, down to {place}.")
            return chain(top[count:], rows)
    return chain(top, rows)


def _without_totals(source: Source, rows: Iterator[tuple[str, Cells]]) -> Iterator[tuple[str, Cells]]:
    """Leave out a spreadsheet's closing row: the bare word "Total", a few sums, and gaps where the texts were."""
    for (place, row), (_, below) in pairwise(chain(rows, [("", ())])):
        is_last = all(map(_is_blank, below)) and filled(row) < len(row)
        if is_last and _TOTALS.fullmatch("\0".join(_texts(row))):
            source.notes.append(f"Skipped the totals on {place}.")
        else:
            yield place, row


def _names(source: Source, place: str, header: Cells) -> dict[int, str]:
    names: dict[int, str] = {}
    seen: set[str] = set()
    for index, cell in enumerate(header):
        if _is_blank(cell):
            continue
        name = str(cell).strip()
        if name in seen and source.matches([name]):
            raise source.error(place, f'two columns are named "{name}". Rename one of them.')
        names[index] = f"{name} (column {index + 1})" if name in seen else name
        seen.add(name)
    return names
