"""YAML as people write it, in; plain data and its line numbers out."""

import re
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, MappingNode, Node, ScalarNode
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.tokens import ScalarToken

from veilcheck.base.decoding import encodable, read_text
from veilcheck.base.errors import InputError

MAX_DEPTH = 50
"""Lists and mappings inside one another."""
TOO_DEEP = f"values are nested more than {MAX_DEPTH} deep. Flatten them."
_MAX_ALIASED = 100_000

KeyPath = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""


def read_yaml(path: Path) -> Any:
    """Plain data, with text keys. Only true, false, null and decimal numbers are typed: `no` and `007` are text."""
    return read_yaml_with_lines(path)[0]


def read_yaml_with_lines(
    path: Path, encoding: str | None = None, *, typed: bool = True
) -> tuple[Any, dict[KeyPath, int]]:
    """The data of `read_yaml`, and the line of each key and list item. Unless `typed`, every value is text."""
    text = read_text(path, encoding)
    parser = YAML(typ="base", pure=True)
    parser.max_depth, parser.composer.warn_double_anchors = MAX_DEPTH + 2, False
    try:
        documents = [node for node in parser.compose_all(_with_plain_gaps(text)) if not str(node.tag).endswith(":null")]
    except MaxDepthExceededError as error:
        raise InputError(f"{path}, line {error.problem_mark.line + 1}: {TOO_DEEP}") from None
    except MarkedYAMLError as error:  # The parser's own error quotes the line, so no traceback may show it.
        raise InputError(_explain(path, error)) from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(f"{path}, line {line}: YAML allows no control characters. Type that line again.") from error
    except (ValueError, OverflowError, AssertionError) as error:
        raise InputError(f"{path} has an impossible \\U escape or %YAML version. Remove it.") from error
    builder = _PlainData(path, typed)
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
    problem = re.sub(r" (['\"])(?!<)[^'\"]{3,}\1", "", error.problem)  # An alias or a tag may be a word of a text.
    return f"{path}, line {line + 1}: this is not valid YAML ({problem}). {remedy}"


class _PlainData:
    """Builds data from the parser's nodes, so that no tag can run code and every limit is met as it is crossed."""

    def __init__(self, path: Path, typed: bool) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._path, self._typed, self._aliased = path, typed, 0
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
            raise self.error(node, 'tags, which start with "!", are not read. Remove it, or put the text in quotes.')
        if isinstance(node, ScalarNode):
            is_text = node.style or node.ctag.handle or not self._typed
            return encodable(node.value) if is_text else _typed(node.value)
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
