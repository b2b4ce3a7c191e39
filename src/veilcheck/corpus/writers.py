"""Records out, in the format that a file's suffix names."""

import csv
import gzip
import io
import json
import math
import pickle
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, cast

from veilcheck.base.errors import InputError
from veilcheck.base.files import atomic
from veilcheck.corpus.records import file_suffix
from veilcheck.corpus.values import as_text, mend

Records = Iterable[dict[str, Any]]
_EXCEL_ROWS, _EXCEL_CELL, _EXCEL_DIGITS = 1_048_575, 32_767, 15
_NOT_IN_XML = re.compile(r"[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_BATCH = 4096


def write_records(path: Path, records: Records) -> None:
    """Write all the records or nothing. An unknown suffix is refused before the first record is asked for."""
    write, zipped = _WRITERS.get(file_suffix(path)), path.suffix.lower() == ".gz"
    if write is None or (zipped and write is _write_workbook):
        raise InputError(f"The name {path} names no format that can be written. End it with {', '.join(_WRITERS)}.")
    with (
        atomic(path) as temporary,
        temporary.open("wb") as file,
        gzip.GzipFile("", "wb", 6, file, mtime=0) if zipped else nullcontext(file) as target,
    ):
        write(path, cast(IO[bytes], target), records)


@contextmanager
def _surveyed(path: Path, records: Records) -> Iterator[tuple[dict[str, set[type]], Records]]:
    """Every column with its types, and the records again. They wait on disk, since the last may add a column."""
    columns: dict[str, set[type]] = {}
    with tempfile.TemporaryFile(dir=path.parent) as spool:
        count = 0
        for record in records:
            for name, value in record.items():
                columns.setdefault(name, set()).add(str if _is_long_number(value, 18) else type(value))
            pickle.dump(record, spool)
            count += 1
        spool.seek(0)
        yield columns, (pickle.load(spool) for _ in range(count))


def _is_long_number(value: Any, digits: int) -> bool:
    return isinstance(value, int) and abs(value) >= 10**digits


def _write_delimited(separator: str, path: Path, file: IO[bytes], records: Records) -> None:
    from veilcheck.base.tables import defuse

    with _surveyed(path, records) as (columns, rows):
        text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        writer = csv.writer(text, delimiter=separator)
        writer.writerow(defuse(mend(name)) for name in columns)
        writer.writerows([defuse(mend(as_text(row.get(name)))) for name in columns] for row in rows)
        text.detach()


def _json_line(record: dict[str, Any]) -> bytes:
    line = json.dumps(_finite(record), ensure_ascii=False, default=as_text)
    # Some readers of JSON Lines end a line at these three.
    return re.sub("[\x85\u2028\u2029]", lambda mark: f"\\u{ord(mark[0]):04x}", mend(line)).encode()


def _finite(value: Any) -> Any:
    """JSON has no NaN and no infinity."""
    match value:
        case dict():
            return {key: _finite(item) for key, item in value.items()}
        case list() | tuple():
            return [_finite(item) for item in value]
        case float() if not math.isfinite(value):
            return as_text(value) or None
    return value


def _write_json_lines(path: Path, file: IO[bytes], records: Records) -> None:
    file.writelines(_json_line(record) + b"\n" for record in records)


def _write_json(path: Path, file: IO[bytes], records: Records) -> None:
    file.write(b"[")
    file.writelines((b",\n" if index else b"\n") + _json_line(record) for index, record in enumerate(records))
    file.write(b"\n]\n")


def _write_parquet(path: Path, file: IO[bytes], records: Records) -> None:
    """A column of numbers or of true and false keeps its type. Any other becomes text."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def arrow_type(types: set[type]) -> Any:
        present = types - {type(None)}
        for allowed, kind in (({bool}, pa.bool_()), ({int}, pa.int64()), ({int, float}, pa.float64())):
            if present and present <= allowed:
                return kind
        return pa.string()

    def column(values: list[Any], kind: Any) -> Any:
        convert = {pa.string(): lambda value: mend(as_text(value)), pa.float64(): float}.get(kind)
        return pa.array([convert(value) if convert and value is not None else value for value in values], kind)

    with _surveyed(path, records) as (columns, rows):
        kinds = {name: arrow_type(types) for name, types in columns.items()}
        schema = pa.schema([(mend(name), kind) for name, kind in kinds.items()])
        with pq.ParquetWriter(file, schema, compression="zstd") as writer:
            while batch := list(islice(rows, _BATCH)):
                arrays = [column([row.get(name) for row in batch], kind) for name, kind in kinds.items()]
                writer.write_table(pa.table(arrays, schema=schema))


def _write_workbook(path: Path, file: IO[bytes], records: Records) -> None:
    """Text goes into text cells, which a spreadsheet never runs."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: Any) -> Any:
        if isinstance(value := _excel_value(value), str):
            value = WriteOnlyCell(sheet, value)
            value.data_type = "s"
        return value

    with _surveyed(path, _fitting_excel(path, records)) as (columns, rows):
        workbook = Workbook(write_only=True)
        sheet = workbook.create_sheet("Data")
        sheet.append([cell(name) for name in columns])
        for row in rows:
            sheet.append([cell(row.get(name)) for name in columns])
        workbook.save(file)


def _excel_value(value: Any) -> Any:
    value = _finite(value)
    if value is None or (isinstance(value, int | float) and not _is_long_number(value, _EXCEL_DIGITS)):
        return value
    return _NOT_IN_XML.sub(lambda char: f"_x{ord(char[0]):04X}_", mend(as_text(value)))


def _fitting_excel(path: Path, records: Records) -> Records:
    """openpyxl would cut a long text short without a word."""
    for number, record in enumerate(records, 1):
        if number > _EXCEL_ROWS or any(len(str(_excel_value(value))) > _EXCEL_CELL for value in record.values()):
            raise InputError(
                f"Record {number:,} does not fit in {path}: a sheet holds {_EXCEL_ROWS:,} rows, and a cell "
                f"{_EXCEL_CELL:,} characters. Write CSV, JSONL or Parquet instead."
            )
        yield record


_WRITERS: dict[str, Callable[[Path, IO[bytes], Records], None]] = {
    ".csv": partial(_write_delimited, ","),
    ".tsv": partial(_write_delimited, "\t"),
    ".json": _write_json,
    ".jsonl": _write_json_lines,
    ".parquet": _write_parquet,
    ".xlsx": _write_workbook,
}
