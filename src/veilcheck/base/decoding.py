"""Files as people save them, in; text out."""

import codecs
import gzip
import io
import logging
import math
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
_SAMPLE = 256
# At least `_SAMPLE` bytes, ending between two characters in UTF-8, UTF-16 and UTF-32 alike.
_WHOLE_CHARACTERS = re.compile(rb"(?s)(?:.{4}){%d,}?..[^\xd8-\xdb][\0-\x7f]|.*" % (_SAMPLE // 4))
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
    """`read_chunks` for an open file. Without `encoding`, the first piece that is not plain ASCII shows which it is."""
    decoder, line = None, 1
    for index, data in enumerate(chain(iter(partial(file.read, _CHUNK), b""), [b""])):
        is_wide = index == 0 and _is_wide(data[:_SAMPLE])
        if decoder is None and (encoding or is_wide or not data.isascii()):
            data += file.read(4 * _SAMPLE)
            encoding = encoding or _guess_encoding(path, data, is_wide)
            decoder = codecs.getincrementaldecoder(encoding)(errors)
        try:
            text = decoder.decode(data, final=not data) if decoder else data.decode("ascii")
        except UnicodeError as error:
            line += error.object[: error.start].count(b"\n") if isinstance(error, UnicodeDecodeError) else 0
            raise InputError(
                f"{path}, line {line}: these bytes are not {encoding} text. The file is cut short, mixes encodings, "
                "or has another. Save it again as UTF-8 or, for a corpus, name its encoding, such as cp1251, with "
                "the dataset's `encoding` or --encoding."
            ) from error
        if index == 0 and text.count("\0") > 8 + len(text) // 1000:
            raise InputError(f"{path} is not a text file. Check the path, or save it again as UTF-8 text.")
        yield text.lstrip("\ufeff") if index == 0 else text
        line += text.count("\n")


def _is_wide(start: bytes) -> bool:
    """Whether zeros stand in every other byte, as in UTF-16. Text that is padded with zeros has them in a row."""
    return 8 * abs(start[::2].count(0) - start[1::2].count(0)) > max(len(start), 8)


def _guess_encoding(path: Path, data: bytes, is_wide: bool) -> str:
    """UTF-8, unless the bytes cannot be UTF-8 and make sense in another encoding."""
    from charset_normalizer import from_bytes

    # Almost any bytes make sense as UTF-16, so it needs a mark or the zeros of wide characters.
    candidates = ["utf_32", "utf_16", *(["utf_16_le", "utf_16_be"] if is_wide else ["utf_8", "cp1252"])]
    ascii_length = 0 if is_wide else len(data) - len(data.lstrip(bytes(range(128))))
    start = max(0, ascii_length - _SAMPLE // 4) // 4 * 4  # The detector needs words around a sign like €.
    sample = next(_WHOLE_CHARACTERS.finditer(data, start))[0]
    matches = from_bytes(sample, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False)
    best = matches.best()
    if best is None or any(match.encoding == "utf_8" for match in matches):
        return "UTF-8"
    if best.encoding == "cp1252" and best.chaos > 1:  # Such as Cyrillic, which then fails as UTF-8, with its line.
        return "UTF-8"
    if not best.bom:
        _warn_of_guess(path, best.encoding)
    return best.encoding


@cache
def _warn_of_guess(path: Path, encoding: str) -> None:
    remedy = "If its accents look wrong, save it as UTF-8, or set the dataset's `encoding` or --encoding."
    name = encoding.replace("cp", "Windows-").replace("utf_16_", "UTF-16")
    _log.warning("%s is not UTF-8, so it is read as %s. %s", printable(str(path)), name, remedy)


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
