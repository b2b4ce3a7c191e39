"""Files as people save them, in; text out."""

import codecs
import gzip
import io
import logging
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import IO, cast

from veilcheck.base.errors import InputError, printable

MAX_LINE = 64_000_000
"""Characters in one line of a file that is read line by line."""
_CHUNK = 1 << 20
_AHEAD = 256
_MARKS = {
    codecs.BOM_UTF8: "UTF-8",
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{3,}")
_MOST_MESS = 1.0
_log = logging.getLogger(__name__)


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, unpacked if its content is gzip. A failure to read it becomes an `InputError`."""
    try:
        with path.open("rb") as file:
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if file.peek(2)[:2] == b"\x1f\x8b" else file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(
            f"{path} cannot be read: it is a damaged or incomplete gzip or zip file. Copy or download it again."
        ) from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}. Check the path and its rights.") from error


def read_chunks(path: Path, encoding: str | None = None) -> Iterator[str]:
    """A file's text in pieces, with its own line ends and without a byte-order mark."""
    with open_bytes(path) as file:
        yield from decode(path, file, encoding)


def decode(path: Path, file: IO[bytes], encoding: str | None = None, errors: str = "strict") -> Iterator[str]:
    """`read_chunks` for an open file. The first piece that is not plain ASCII decides which encoding it has."""
    name, is_decided, line = encoding or "UTF-8", False, 1
    decoder = codecs.getincrementaldecoder(name)(errors)
    for index, data in enumerate(chain(iter(partial(file.read, _CHUNK), b""), [b""])):
        if not is_decided and (index == 0 or not data.isascii()):
            data += file.read(_AHEAD)
            name = own_encoding(data, encoding) or encoding or _western_or_utf_8(path, data)
            is_decided = not data.isascii() or b"\0" in data
            decoder = codecs.getincrementaldecoder(name)(errors)
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeError as error:
            line += error.object[: error.start].count(b"\n") if isinstance(error, UnicodeDecodeError) else 0
            raise InputError(
                f"{path}, line {line}: these bytes are not {name} text. The file is cut short, mixes encodings, "
                "or has another. Save it again as UTF-8 or, for a corpus, name its encoding, such as cp1251, with "
                "the dataset's `encoding` or --encoding."
            ) from error
        if index == 0 and text.count("\0") > 8 + len(text) // 1000:
            raise InputError(f"{path} is not a text file. Check the path, or save it again as UTF-8 text.")
        yield text.lstrip("\ufeff") if index == 0 else text
        line += text.count("\n")


def own_encoding(data: bytes, named: str | None) -> str | None:
    """The form of Unicode that these bytes plainly have. It counts for more than the encoding that a user `named`."""
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return marked
    is_named_wide = named is not None and len("aa".encode(named)) > len("a".encode(named)) + 1
    if is_named_wide and re.search(rb"[\0-\x08]", data):
        return None
    even, odd = data[:_AHEAD:2].count(0), data[1:_AHEAD:2].count(0)
    if 8 * abs(even - odd) > max(len(data[:_AHEAD]), 8):  # Text that is padded with zeros has them in a row.
        return "UTF-16BE" if even > odd else "UTF-16LE"
    if data.isascii():
        return "UTF-8" if is_named_wide else None
    # Other encodings are seldom UTF-8 by chance. A few bad bytes among good ones are damage, to be told by line.
    text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(data)
    bad = len(text) - len(text.encode("utf-8", "ignore").decode())
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return "UTF-8" if good > (10 * bad if named else bad // 2) else None


def _western_or_utf_8(path: Path, data: bytes) -> str:
    """Windows-1252, if the words with accents make sense in it. Any other text then fails as UTF-8, with its line."""
    if data.isascii():
        return "UTF-8"
    from charset_normalizer import from_bytes

    words = b" ".join(word for word in _WORD.findall(data) if not word.isascii())
    if words and not from_bytes(words, cp_isolation=["cp1252"], threshold=_MOST_MESS, enable_fallback=False):
        return "UTF-8"
    _warn_of_guess(path)
    return "Windows-1252"


@cache
def _warn_of_guess(path: Path) -> None:
    remedy = "If its accents look wrong, save it as UTF-8, or set the dataset's `encoding` or --encoding."
    _log.warning("%s is not UTF-8, so it is read as Windows-1252. %s", printable(str(path)), remedy)


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    return split_lines(path, read_chunks(path, encoding))


def split_lines(path: Path, chunks: Iterable[str]) -> Iterator[str]:
    """A file's lines with their own ends. Only LF, CRLF and CR end a line: U+2028 and its like are text."""
    rest = ""
    for chunk in chunks:
        lines = io.StringIO(rest + chunk, newline="").readlines()
        if lines and len(lines[0].rstrip("\r\n")) > MAX_LINE:
            raise InputError(f"{path} has a line of over {MAX_LINE:,} characters. Give each record its own line.")
        rest = lines.pop() if lines and not lines[-1].endswith("\n") else ""
        yield from lines
    if rest:
        yield rest


def read_text(path: Path, encoding: str | None = None) -> str:
    """A whole file, with every line end as LF."""
    return "".join(read_chunks(path, encoding)).replace("\r\n", "\n").replace("\r", "\n")


def encodable(text: str) -> str:
    """Text that SDKs, tokenizers and Parquet take. Half an emoji, left where a string was cut, becomes U+FFFD."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
