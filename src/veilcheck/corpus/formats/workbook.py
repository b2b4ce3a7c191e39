"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from veilcheck.base.errors import InputError, suggest
from veilcheck.corpus.formats.header import SEARCHED_ROWS, Cells, filled, find_header, name_cells
from veilcheck.corpus.source import Record, Source, fold


def read_workbook(source: Source, file: IO[bytes]) -> Iterator[Record]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and other parts that we do not read.
            workbook = load_workbook(file, read_only=True, data_only=True)
        if (sheet := _choose_sheet(source, workbook.worksheets)) is None:
            return
        rows = _rows(sheet)
        top = list(islice(rows, SEARCHED_ROWS))
        at = find_header(source, top)
        numbered = ((f"row {number}", row) for number, row in enumerate(chain(top[at:], rows), at + 1))
        yield from name_cells(source, numbered, top[:at])
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails in zipfile, the XML parser or openpyxl, in many ways.
        raise InputError(
            f"{source.path} is a zip archive or a damaged workbook. Unpack it, or save it again as xlsx or CSV."
        ) from error


def _rows(sheet: Any) -> Iterator[Cells]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs record a wrong size, which would cut the table short.
    for row in sheet.iter_rows(values_only=True):
        yield [unescape(cell) if isinstance(cell, str) else cell for cell in row]


def _choose_sheet(source: Source, sheets: list[Any]) -> Any:
    """The sheet that the user named, or else the only one with the expected columns."""
    if source.sheet is not None:
        for sheet in sheets:
            if fold(sheet.title) == fold(source.sheet):
                return sheet
        remedy = suggest(source.sheet, (sheet.title for sheet in sheets))
        raise InputError(f'{source.path} has no sheet "{source.sheet}". {remedy}')
    fits = {}
    for sheet in sheets:
        if top := [row for row in islice(_rows(sheet), SEARCHED_ROWS) if filled(row)]:
            fits[sheet] = max(map(source.matches, top)), sheet.sheet_state == "visible"
    best = [sheet for sheet, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1 and (fits[best[0]][0] or not source.expect):
        raise InputError(
            f"{source.path} has several sheets that could be meant: {', '.join(sheet.title for sheet in best)}. "
            "Save the one you want as its own file, or name it with a dataset's `sheet`."
        )
    if len(fits) > 1:
        source.notes.append(f'Read the sheet "{best[0].title}" and no other.')
    return best[0] if best else None
