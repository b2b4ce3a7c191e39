"""Files as people save them, in; text, or YAML's plain data, out."""

import codecs
import gzip
import io
import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO, Any, cast

import yaml

from veilcheck.base.errors import InputError

MAX_LINE = 64_000_000
"""Characters in one line of a file that is read line by line."""
MAX_DEPTH = 50
"""Lists and mappings inside one another."""
_MAX_ALIASED = 100_000
_CHUNK = 1 << 20
_MARKS = (  # UTF-32's little-endian mark starts with UTF-16's, so it comes first.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_log = logging.getLogger(__name__)

KeyPath = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, unpacked if its content is gzip. A failure to read it becomes an `InputError`."""
    try:
        with path.open("rb") as file:
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if file.peek(2)[:2] == b"\x1f\x8b" else file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is a damaged or incomplete gzip file. Copy or download it again.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}. Check the path and its rights.") from error


def read_chunks(path: Path) -> Iterator[str]:
    """A file's text in pieces, with its own line ends and without a byte-order mark.

    Without a mark, the first piece that is not ASCII decides between UTF-8 and Windows-1252.
    """
    with open_bytes(path) as file:
        data = file.read(_CHUNK)
        encoding = _marked_encoding(data)
        decoder = codecs.getincrementaldecoder(encoding)() if encoding else None
        line, first = 1, True
        while data:
            following = file.read(_CHUNK)
            if decoder is None and not data.isascii():
                encoding = _unmarked_encoding(path, data + following)
                decoder = codecs.getincrementaldecoder(encoding)()
            try:
                text = decoder.decode(data, final=not following) if decoder else data.decode("ascii")
            except UnicodeDecodeError as error:
                line += error.object[: error.start].count(b"\n")
                raise InputError(
                    f"{path}, line {line}: these bytes are not {encoding} text. The file is cut short, mixes "
                    "encodings, or has one that cannot be recognized. Save it again as UTF-8."
                ) from error
            if first and text.count("\0") > 8 + len(text) // 1000:
                raise InputError(f"{path} is not a text file. Check the path, or save it again as UTF-8 text.")
            yield text.lstrip("\ufeff") if first else text
            data, line, first = following, line + text.count("\n"), False


def _marked_encoding(start: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # UTF-16 without a mark: ASCII characters leave a zero in every other byte.
    even, odd = start[0:400:2].count(0), start[1:400:2].count(0)
    if max(even, odd) > max(len(start[:400]) // 8, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _unmarked_encoding(path: Path, sample: bytes) -> str:
    """UTF-8, unless the sample is plainly Windows-1252. Any other encoding then fails as UTF-8, with its place."""
    text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(sample)
    stray = len(re.findall("[\udc80-\udcff]", text))
    if not stray or len(re.findall("[^\0-\x7f\udc80-\udcff]", text)) >= stray:
        return "utf-8"
    # Western text has an accent here and there. Cyrillic, Greek and Asian code pages give whole words of them.
    if 2 * sum(map(len, re.findall(rb"[\x80-\xff]{4,}", sample))) > stray:
        return "utf-8"
    _warn_of_guess(path)
    return "windows-1252"


@cache
def _warn_of_guess(path: Path) -> None:
    _log.warning("%s is not UTF-8, so it is read as Windows-1252. If its accents look wrong, save it as UTF-8.", path)


def read_lines(path: Path) -> Iterator[str]:
    """A file's lines with their own ends. Only LF, CRLF and CR end a line: U+2028 and its like are text."""
    rest = ""
    for chunk in read_chunks(path):
        lines = io.StringIO(rest + chunk, newline="").readlines()
        rest = lines.pop() if lines and not lines[-1].endswith("\n") else ""
        yield from lines
        if len(rest) > MAX_LINE:
            raise InputError(f"{path} has a line of over {MAX_LINE:,} characters. Give each record its own line.")
    if rest:
        yield rest


def read_text(path: Path) -> str:
    """A whole file, with every line end as LF."""
    return "".join(read_chunks(path)).replace("\r\n", "\n").replace("\r", "\n")


def read_yaml(path: Path) -> Any:
    """Plain data, with text keys. Only true, false, null and decimal numbers are typed: `no` and `007` are text."""
    return read_yaml_with_lines(path)[0]


def read_yaml_with_lines(path: Path) -> tuple[Any, dict[KeyPath, int]]:
    """The data of `read_yaml`, and the line of each key and list item."""
    # Text copied from a web page brings no-break spaces, and sometimes the fence around it.
    text = re.sub(r"(?m)(^|(?<=[:,-]))[ \xa0]+", lambda gap: " " * len(gap[0]), read_text(path))
    text = re.sub(r"(?m)^```[A-Za-z]* *$", "", text)
    try:
        builder = _YamlBuilder(path, yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
        return builder.document(), builder.lines
    except yaml.MarkedYAMLError as error:
        raise InputError(_explain(path, text, error)) from error
    except yaml.YAMLError as error:
        control = re.search("[\0-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text)
        line = text.count("\n", 0, control.start() if control else 0) + 1
        raise InputError(f"{path}, line {line}: YAML allows no control characters. Type that line again.") from error


def _explain(path: Path, text: str, error: yaml.MarkedYAMLError) -> str:
    line = error.problem_mark.line if error.problem_mark else 0
    content = "".join(text.split("\n")[line : line + 1])
    if re.match(" *\t", content):
        remedy = "Indent with spaces, not tabs."
    elif "escape" in str(error.problem) or "hex" in str(error.problem):
        remedy = "Put text with backslashes, such as a Windows path, in single quotes."
    else:
        start = error.context_mark.line if error.context_mark else line
        since = f" from line {start + 1} on" if start != line else ""
        remedy = f'Check the indentation, brackets and quotes{since}, and put text that holds ": " in quotes.'
    return f"{path}, line {line + 1}: this is not valid YAML ({error.problem}). {remedy}"


class _YamlBuilder:
    """Builds data from the parser's events, so that no tag can run code and every limit is met as it is crossed."""

    def __init__(self, path: Path, events: Iterator[Any]) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._path, self._events = path, events
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = self._aliased = 0

    def document(self) -> Any:
        data = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                value = self._value(event, ())
                if data is not None and value is not None:
                    raise self._error(event, 'a second YAML document starts here. Remove the "---" above it.')
                data = value if data is None else data
        return data

    def _value(self, event: Any, at: KeyPath) -> Any:
        if len(at) > MAX_DEPTH:
            raise self._error(event, f"values are nested more than {MAX_DEPTH} deep. Flatten them.")
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag not in (None, "!", *(f"tag:yaml.org,2002:{kind}" for kind in ("str", "seq", "map"))):
            raise self._error(event, f'tags such as "{event.tag}" are not read. Remove it, or put the text in quotes.')
        before = self._values
        self._values += 1
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = _typed(event.value) if event.implicit[0] and event.tag is None else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                self.lines[*at, len(value)] = _line(item)
                value.append(self._value(item, (*at, len(value))))
        else:
            value = self._mapping(at)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - before
        return value

    def _mapping(self, at: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(event, 'a key must be plain text. Put text that starts with "{" or "[" in quotes.')
            key: str = event.value
            if key in mapping:
                raise self._error(event, f'the key "{key}" is already on line {self.lines[*at, key]}. Keep only one.')
            self.lines[*at, key] = _line(event)
            value = self._value(next(self._events), (*at, key))
            if key != "<<":
                mapping[key] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise self._error(event, '"<<" merges mappings only. Name one with *anchor.')
                merged = source | merged
        return merged | mapping

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise self._error(event, f"no finished &{event.anchor} comes before this. Define it, or quote the text.")
        value, size = self._anchors[event.anchor]
        self._values += size
        self._aliased += size
        if self._aliased > _MAX_ALIASED:
            raise self._error(event, f"aliases repeat more than {_MAX_ALIASED:,} values. Use fewer of them.")
        return value

    def _error(self, event: Any, message: str) -> InputError:
        return InputError(f"{self._path}, line {_line(event)}: {message}")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _typed(text: str) -> Any:
    word = text.lower()
    if word in ("", "~", "null"):
        return None
    if word in ("true", "false"):
        return word == "true"
    if re.fullmatch(r"[+-]?(0|[1-9][0-9]{0,99})", word):
        return int(word)
    if re.fullmatch(r"[+-]?(\.inf|\.nan)", word):
        return float(word.replace(".", ""))
    if re.fullmatch(r"[+-]?((0|[1-9][0-9]{0,99})(\.[0-9]*)?|\.[0-9]+)(e[+-]?[0-9]{1,3})?", word):
        return float(word)
    return text
