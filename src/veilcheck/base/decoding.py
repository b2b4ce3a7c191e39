"""Files as people save them, in; text, or YAML's plain data, out."""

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
from typing import IO, Any, cast

from ruamel.yaml import YAML, MappingNode, Node, ScalarNode
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.tokens import ScalarToken

from veilcheck.base.errors import InputError, printable

MAX_LINE = 64_000_000
"""Characters in one line of a file that is read line by line."""
MAX_DEPTH = 50
"""Lists and mappings inside one another."""
TOO_DEEP = f"values are nested more than {MAX_DEPTH} deep. Flatten them."
_MAX_ALIASED = 100_000
_CHUNK = 1 << 20
_SAMPLE = 256
# A sample ends where none of the encodings can be in the middle of a character.
_WHOLE_CHARACTERS = re.compile(rb"(?s)(?:.{4}){%d,}?..[^\xd8-\xdb][\0-\x7f]|.*" % (_SAMPLE // 4))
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
    start = max(0, ascii_length - _SAMPLE // 4) // 4 * 4  # A sign such as € makes sense only among words.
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


def read_yaml(path: Path) -> Any:
    """Plain data, with text keys. Only true, false, null and decimal numbers are typed: `no` and `007` are text."""
    return read_yaml_with_lines(path)[0]


def read_yaml_with_lines(path: Path, encoding: str | None = None) -> tuple[Any, dict[KeyPath, int]]:
    """The data of `read_yaml`, and the line of each key and list item."""
    text = read_text(path, encoding)
    parser = YAML(typ="base", pure=True)
    parser.max_depth, parser.composer.warn_double_anchors = MAX_DEPTH + 2, False
    try:
        documents = [node for node in parser.compose_all(_with_plain_gaps(text)) if not str(node.tag).endswith(":null")]
    except MaxDepthExceededError as error:
        raise InputError(f"{path}, line {error.problem_mark.line + 1}: {TOO_DEEP}") from error
    except MarkedYAMLError as error:
        raise InputError(_explain(path, error)) from error
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(f"{path}, line {line}: YAML allows no control characters. Type that line again.") from error
    except (ValueError, OverflowError, AssertionError) as error:
        raise InputError(f"{path} has an impossible \\U escape or %YAML version. Remove it.") from error
    builder = _PlainData(path)
    if len(documents) > 1:
        raise builder.error(documents[1], 'a second YAML document starts here. Remove the "---" above it.')
    return builder.value(documents[0], ()) if documents else None, builder.lines


def _with_plain_gaps(text: str) -> str:
    """Spaces for the tabs between values, which ruamel.yaml refuses, and for a web page's fence and no-break spaces."""

    def blank(gap: re.Match[str]) -> str:
        return " " * len(gap[0])

    text, is_pasted = re.subn(r"(?m)^\xa0[ \xa0]*", blank, text)
    spaced = re.sub(r"(?m)^```[A-Za-z]* *$|(?<=\S)[ \t]+", blank, text.replace("\xa0", " ") if is_pasted else text)
    if spaced == text:
        return text
    characters = list(spaced)
    for token in YAML(typ="base", pure=True).scan(spaced):
        if isinstance(token, ScalarToken):  # A key or a value stays as it was written.
            span = slice(token.start_mark.index, token.end_mark.index)
            characters[span] = text[span]
    return "".join(characters)


def _explain(path: Path, error: MarkedYAMLError) -> str:
    line = error.problem_mark.line if error.problem_mark else 0
    if "'\\t'" in error.problem:
        remedy = "Indent with spaces, not tabs, and put text that holds a tab in quotes."
    elif "escape" in error.problem:
        remedy = "Put text with backslashes, such as a Windows path, in single quotes."
    elif "alias" in error.problem:
        remedy = 'Define it with "&" above this line, or put text that starts with "*" in quotes.'
    else:
        start = error.context_mark.line if error.context_mark else line
        since = f" from line {start + 1} on" if start != line else ""
        remedy = f'Check the indentation, brackets and quotes{since}, and put text that holds ": " in quotes.'
    return f"{path}, line {line + 1}: this is not valid YAML ({error.problem}). {remedy}"


class _PlainData:
    """Builds data from the parser's nodes, so that no tag can run code and every limit is met as it is crossed."""

    def __init__(self, path: Path) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._path, self._aliased = path, 0
        self._seen: set[Node] = set()

    def value(self, node: Node, at: KeyPath) -> Any:
        self._aliased += node in self._seen
        self._seen.add(node)
        tag = str(node.tag).removeprefix("tag:yaml.org,2002:")
        if self._aliased > _MAX_ALIASED:
            raise self.error(node, f"aliases repeat more than {_MAX_ALIASED:,} values. Use fewer of them.")
        if len(at) > MAX_DEPTH:
            raise self.error(node, f"{TOO_DEEP} No alias may stand inside its own anchor.")
        if node.ctag.handle and tag not in ("str", "seq", "map"):
            raise self.error(node, f'tags such as "{node.tag}" are not read. Remove it, or put the text in quotes.')
        if isinstance(node, ScalarNode):
            return encodable(node.value) if node.style or node.ctag.handle else _typed(node.value)
        if isinstance(node, MappingNode):
            return self._mapping(node, at)
        self.lines |= {(*at, index): item.start_mark.line + 1 for index, item in enumerate(node.value)}
        return [self.value(item, (*at, index)) for index, item in enumerate(node.value)]

    def _mapping(self, node: MappingNode, at: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, item in node.value:
            if not isinstance(key, ScalarNode):
                raise self.error(key, 'a key must be plain text. Put text that starts with "{" or "[" in quotes.')
            if (name := key.value) in mapping:
                raise self.error(key, f'the key "{name}" is already on line {self.lines[*at, name]}. Keep only one.')
            self.lines[*at, name] = key.start_mark.line + 1
            value = self.value(item, (*at, name))
            if name != "<<":
                mapping[name] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise self.error(key, '"<<" merges mappings only. Name one with *anchor.')
                merged = source | merged
        return merged | mapping

    def error(self, node: Node, message: str) -> InputError:
        return InputError(f"{self._path}, line {node.start_mark.line + 1}: {message}")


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
