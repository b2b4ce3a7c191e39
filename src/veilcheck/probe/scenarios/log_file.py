"""The records of a log's file. In JSON Lines, a line that is broken does not stop the others."""

import io
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from veilcheck.base.decoding import MAX_LINE, decode, open_bytes
from veilcheck.base.errors import InputError
from veilcheck.corpus.formats.json_stream import read_json_values
from veilcheck.corpus.records import Record, read_records
from veilcheck.corpus.source import Source, file_suffix
from veilcheck.llm.extra import UNREAD
from veilcheck.llm.walk import loads

_COLUMNS = ("id", "secrets", "secret", "messages", "input", "output", "prompt", "response")
_AROUND = " \t\n,\ufeff\x1a\x1e"


def log_records(path: Path) -> Iterator[Record]:
    """What cannot be read of a line stands in its record's field `UNREAD`."""
    is_json = file_suffix(path) in (".json", ".jsonl", ".ndjson", ".log", ".txt")
    opening = [line for _, line in islice(_lines(path), 5)] if is_json else []
    if not opening or opening[0].lstrip(_AROUND).startswith("["):
        return read_records(path, expect=_COLUMNS)
    if len(opening) == 1 or not any(line[0] == "{" and UNREAD not in _record(line) for line in opening):
        with suppress(InputError):
            first, *more = islice(read_json_values(Source(path)), 2)
            if more or not isinstance(first, dict) or _holds_records(first):
                return read_records(path, expect=_COLUMNS)
            return iter([Record("line 1", first)])
        if opening[0].strip() == "{" or not any(line.startswith("{") for line in opening):
            return read_records(path, expect=_COLUMNS)
    return (Record(f"line {number}", _record(line)) for number, line in _lines(path))


def _holds_records(value: dict[str, Any]) -> bool:
    """Whether a file's only value is an envelope or a table, and no record itself."""
    listed = [item for each in value.values() if isinstance(each, list) for item in each]
    return (
        isinstance(value.get("data"), list)
        or isinstance(value.get("id"), dict | list)
        or any(isinstance(item, dict) and "messages" in item for item in listed)
        or all(isinstance(item, dict) and "messages" in item for item in value.values())
    )


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers. One that is too long is cut."""
    line, number, ends = "", 0, io.IncrementalNewlineDecoder(None, translate=True)
    with open_bytes(path) as file:
        for chunk in chain(decode(path, file, errors="replace"), ["\n"]):
            *ended, rest = ends.decode(chunk).split("\n")
            for end in ended:
                number += 1
                if (whole := line + end).strip(_AROUND):
                    yield number, whole[:MAX_LINE]
                line = ""
            if len(line) < MAX_LINE:
                line += rest


def _record(line: str) -> dict[str, Any]:
    line = line.strip(_AROUND)
    try:
        value = loads(line)
    except json.JSONDecodeError as error:
        with suppress(ValueError):
            if isinstance(start := from_json(line[: error.pos], allow_partial=True), dict):
                return start | {UNREAD: line[error.pos :] or "(cut short)"}
    except (ValueError, RecursionError):
        pass
    else:
        return value if isinstance(value, dict) else {"messages": value}
    return {UNREAD: line}
