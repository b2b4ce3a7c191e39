"""Reads GloVe text and word2vec text or binary, plain, gzipped or zipped."""

import logging
import re
import zipfile
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from itertools import chain, islice, takewhile
from pathlib import Path
from statistics import mode
from typing import IO, NamedTuple

import numpy as np

from veilcheck.base.decoding import decode, open_bytes, split_lines
from veilcheck.base.errors import InputError
from veilcheck.sanitize.arrays import Matrix

MAX_DIMENSION = 8192
MAX_VALUE = 1e6
MAX_LINES = 10_000_000
_MAX_LINE = 1 << 18
_MAX_WORD = 1 << 16
_LEAST_VALUE = 1e-15
"""Text that ends with a space, read as a float, is smaller than this."""
_TEXT_BYTES = re.compile(rb"[^\x00-\x08\x0e-\x1f\x7f]*")
_FASTTEXT_MODEL = b"\xba\x16\x4f\x2f"
_KEEP_CUT_WORDS = "surrogateescape"
"""word2vec cuts long words in the middle of a character. Such a word is no token, so no table takes it."""
_HEADER = re.compile(r"\s*([0-9]{1,12})[ \t]+([0-9]{1,12})\s*")
_NUMBER = re.compile(r"[+-]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[+-]?[0-9]+)?|nan|inf)", re.IGNORECASE)
_FORM = "Each line must hold a word and then its numbers, with spaces between them."
_CUT = "If the copy was cut short, download or copy the file again."
_log = logging.getLogger(__name__)

WordVector = tuple[str, Matrix]


class _Line(NamedTuple):
    number: int
    fields: list[str]
    ended: bool


def read_rows(path: Path) -> Generator[WordVector, None, None]:
    """Each word with its vector, in the file's order. The form is told from the content, not the name."""
    try:
        with ExitStack() as stack:
            file = _open(path, stack)
            start = file.read(1 << 16)
            file.seek(0)
            if start.startswith(_FASTTEXT_MODEL):
                raise InputError(f"{path} is a whole fastText model. Name the .vec file that comes with it.")
            yield from _binary_rows(path, file) if _is_binary(start) else _text_rows(path, file)
    # zipfile reports encryption as RuntimeError, and impossible offsets and names as ValueError.
    except (zipfile.BadZipFile, RuntimeError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        reason = "the zip archive is damaged" if isinstance(error, zipfile.BadZipFile) else str(error)[:120]
        raise InputError(f"{path} cannot be read: {reason}. {_CUT}") from error


def _open(path: Path, stack: ExitStack) -> IO[bytes]:
    file = stack.enter_context(open_bytes(path))
    magic = file.read(4)
    file.seek(0)
    if magic != b"PK\x03\x04":
        return file
    archive = stack.enter_context(zipfile.ZipFile(file))
    names = [name for name in archive.namelist() if not name.endswith("/") and not Path(name).name.startswith(".")]
    names = [name for name in names if not re.match("readme|licen[cs]e|meta", Path(name).name.lower())]
    if len(names) != 1:
        raise InputError(f"{path} holds {len(names)} files ({', '.join(names[:5])}). Unpack it and name one table.")
    return stack.enter_context(archive.open(names[0]))


def _is_binary(start: bytes) -> bool:
    """Whether a header is followed by something other than a line of text with as many numbers as it promises."""
    first, _, rest = start.partition(b"\n")
    if not (header := _HEADER.fullmatch(first.decode("latin-1"))):
        return False
    line = rest.lstrip().partition(b"\n")[0].decode("latin-1")
    if _trailing_numbers(["", *line.split()]) >= int(header[2]):
        return False
    values = rest.partition(b" ")[2]
    return bool(re.search(rb"[\x00-\x08\x0e-\x1f]", values) or not values[: 4 * int(header[2])].isascii())


def _trailing_numbers(fields: list[str]) -> int:
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(fields[1:])))


def _lines(path: Path, file: IO[bytes]) -> Iterator[_Line]:
    """Each line that is not blank. Only spaces and tabs part fields: U+00A0 is in words. A blank word is ""."""
    for number, line in enumerate(split_lines(path, decode(path, file, errors=_KEEP_CUT_WORDS)), 1):
        if len(line) >= _MAX_LINE or number > MAX_LINES:
            raise InputError(
                f"{path}, line {number}: the limit is {MAX_LINES:,} lines of {_MAX_LINE:,} characters. {_FORM}"
            )
        if fields := list(filter(None, line.rstrip("\r\n").replace("\t", " ").split(" "))):
            if line[0] in " \t" and all(map(_NUMBER.fullmatch, fields)):
                fields.insert(0, "")
            yield _Line(number, fields, line.endswith(("\r", "\n")))


def _text_rows(path: Path, file: IO[bytes]) -> Iterator[WordVector]:
    lines = _lines(path, file)
    first = list(islice(lines, 21))
    if not first:
        raise InputError(f"{path} is empty. {_FORM}")
    promised = None
    if header := _HEADER.fullmatch(" ".join(first[0].fields)):
        promised, dimension = int(header[1]), int(header[2])
        del first[0]
    else:
        dimension = mode(_trailing_numbers(line.fields) for line in first)
    _check_dimension(path, dimension)
    rows = number = 0
    for number, fields, ended in chain(first, lines):
        if ended and len(fields) == dimension and not fields[0].isdigit() and _NUMBER.fullmatch(fields[0]):
            fields.insert(0, "")  # A blank word's line, trimmed.
        yield _text_row(f"{path}, line {number}", fields, dimension)
        if not ended:
            _log.warning("%s, line %d has no line end, so its last number may be cut. %s", path, number, _CUT)
        rows += 1
    if promised not in (None, rows):
        raise InputError(f"{path} ends at line {number} after {rows} words, but its header promises {promised}. {_CUT}")


def _text_row(place: str, fields: list[str], dimension: int) -> WordVector:
    word, numbers = fields[:-dimension], fields[-dimension:]
    if not word or (len(word) > 1 and _NUMBER.fullmatch(word[-1]) and not word[-1].isalnum()):
        raise InputError(f"{place} has {len(fields) - 1} numbers where {dimension} are expected. {_FORM} {_CUT}")
    try:
        vector = np.array(numbers, np.float64)
    except ValueError:
        wrong = next((field for field in numbers if not _NUMBER.fullmatch(field)), "")
        raise InputError(f"{place} has {wrong[:20]!r} where a number is expected. {_FORM}") from None
    _check_values(place, vector)
    return " ".join(filter(None, word)), vector.astype(np.float32)


def _binary_rows(path: Path, file: IO[bytes]) -> Iterator[WordVector]:
    count, dimension = map(int, file.readline().decode("latin-1").split())
    _check_dimension(path, dimension)
    size, held, at = 4 * dimension, b"", 0
    for number in range(1, count + 1):
        if len(held) - at < 2 * _MAX_WORD + size:
            held, at = held[at:] + file.read(1 << 20), 0
        space = held.find(b" ", at, at + _MAX_WORD)
        if space < 0 or space + size >= len(held) or number > MAX_LINES:
            raise InputError(f"{path} breaks off at word {number} of the {count} that its header promises. {_CUT}")
        space = _end_of_word(held, space, dimension)
        vector = np.frombuffer(held, "<f4", dimension, space + 1).astype(np.float32)
        _check_values(f"{path}, word {number}", vector)
        yield held[at:space].lstrip(b"\n").decode(errors=_KEEP_CUT_WORDS), vector
        at = space + 1 + size
    if (held[at:] + file.read(16)).strip():
        raise InputError(f"{path} goes on after the {count} words that its header promises. Correct the header.")


def _end_of_word(held: bytes, first: int, dimension: int) -> int:
    """The space before the vector. A phrase has others, and a vector's bytes may spell one, so each reading is tried.

    A wrong reading gives absurd numbers, and leaves some of their bytes at the start of the next word.
    """
    text = _text_at(held, first)
    if b" " not in text[1:]:
        return first

    def oddities(space: int) -> int:
        with np.errstate(invalid="ignore"):
            sizes = np.abs(np.frombuffer(held, "<f4", dimension, space + 1))
            absurd = np.count_nonzero(~((sizes == 0) | ((sizes >= _LEAST_VALUE) & (sizes <= MAX_VALUE))))
        end = space + 1 + 4 * dimension
        following = _text_at(held, end)
        return int(absurd) + (b" " not in following and held[end : end + 2] not in (b"", b"\n"))

    spaces = (first + match.start() for match in re.finditer(b" ", text))
    return min((space for space in spaces if space + 4 * dimension < len(held)), key=oddities)


def _text_at(held: bytes, start: int) -> bytes:
    """As many bytes from there as are UTF-8 without control characters."""
    match = _TEXT_BYTES.match(held, start, start + _MAX_WORD)
    text = match[0] if match else b""
    try:
        text.decode()
    except UnicodeDecodeError as error:
        return text[: error.start]
    return text


def _check_dimension(path: Path, dimension: int) -> None:
    if not 1 <= dimension <= MAX_DIMENSION:
        raise InputError(
            f"{path}, line 1: the vectors have {dimension} numbers, and need 1 to {MAX_DIMENSION:,}. "
            f"{_FORM} The decimal mark is a point."
        )


def _check_values(place: str, vector: "np.typing.NDArray[np.floating]") -> None:
    with np.errstate(invalid="ignore"):
        if not np.abs(vector).max() <= MAX_VALUE:
            raise InputError(
                f"{place} has a value that is NaN or beyond ±{MAX_VALUE:,.0f}. Correct or remove that word."
            )
