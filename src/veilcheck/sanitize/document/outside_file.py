"""Another tool's output: a text for each id, and perhaps a column that says whether the tool succeeded."""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from veilcheck.base.decoding import encodable
from veilcheck.base.errors import InputError, printable
from veilcheck.base.rewriter import Status
from veilcheck.base.tables import restore
from veilcheck.corpus.documents import check_length, read_cells
from veilcheck.corpus.source import counted, file_suffix, fold

_TRUE = ("true", "yes", "y", "t", "1")
_FALSE = ("false", "no", "n", "f", "0")
_WORDS = {
    Status.OK: "okay, success, successful, succeeded, done, complete, completed, finished, processed, pass, passed, "
    "valid, sanitized, sanitised, anonymized, anonymised, redacted, rewritten, stop, end turn, stop sequence, eos, "
    "200, 200 ok",
    Status.REFUSED: "refusal, declined, denied, rejected, blocked, filtered, flagged, content filter, safety",
    Status.TRUNCATED: "length, max tokens, cut, incomplete, partial",
    Status.UNSCORED: "error, errored, fail, failed, failure, timeout, timed out, skipped, cancelled, canceled, expired",
}
_STATUSES = {word: status for status, words in _WORDS.items() for word in words.split(", ")}
_STATUSES |= {fold(status): status for status in Status}
_NAMES_A_FAILURE = re.compile(r"\b(?:err|fail|exception|refus|block|filter|reject|truncat|skip)|(?:exit|return) ?code")
_NO_FAILURE = (*_FALSE, "", "none", "null", "nan")
_log = logging.getLogger(__name__)


class OutsideText(NamedTuple):
    id: str
    text: str
    status: Status = Status.OK


def read_outside_file(
    path: Path, *, text: str, id: str | None, setting: str, status: str | None = None, encoding: str | None = None
) -> Iterator[OutsideText]:
    """Without `id`, rows are numbered from 1. `setting` is the key or flag to correct, as in "--{role}"."""
    named = {"text": text, "id": id, "status": status}
    columns = {role: column for role, column in named.items() if column is not None}
    is_delimited = file_suffix(path) in (".csv", ".tsv")
    unknown: list[str] = []
    for number, (place, cells) in enumerate(read_cells(path, columns, setting, encoding), 1):
        check_length(path, place, cells["text"])
        stated = status_of(cells["status"], status) if status else Status.OK
        if stated is None:
            unknown.append(place)  # Not the value: a tool's error may repeat the text.
        # Our own CSV files guard a text that a spreadsheet would run as a formula.
        written = restore(cells["text"]) if is_delimited else cells["text"]
        name = encodable(cells.get("id", str(number)).strip())
        yield OutsideText(name, encodable(written), stated or Status.UNSCORED)
    if unknown:
        fault = f"{path} has a status that is not known in {counted(len(unknown), 'row')} (first: {unknown[0]})."
        remedy = 'Write "ok" for each row that succeeded.'
        if len(unknown) == number:
            raise InputError(f"{fault} {remedy} Or set {setting.format(role='status')} to another column.")
        _log.warning(printable(f"{fault} They count as failed. {remedy}"))


def status_of(value: str, column: str) -> Status | None:
    """None for a value that is not known. In a column such as `failed` or `error`, false or nothing is success."""
    # A column of numbers with a gap in it is often saved as 1.0.
    word = re.sub(r"(?<=\w)-|\.0?$", " ", fold(value)).strip()
    if word in _STATUSES:
        return _STATUSES[word]
    if _NAMES_A_FAILURE.search(fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column))):
        return Status.OK if word in _NO_FAILURE else Status.UNSCORED
    return Status.OK if word in _TRUE else Status.UNSCORED if word in _FALSE else None


def by_id(path: Path, rows: Iterable[OutsideText]) -> dict[str, OutsideText]:
    found: dict[str, OutsideText] = {}
    for row in rows:
        if row.id in found:
            raise InputError(f'{path} has the id "{row.id}" twice. Keep one sanitized text for each document.')
        found[row.id] = row
    return found
