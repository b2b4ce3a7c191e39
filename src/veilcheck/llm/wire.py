"""OpenAI's chat format, as it is sent to servers and Python agents, as they answer, and as logs hold it."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from veilcheck.base.digests import digest_of
from veilcheck.corpus.values import as_text
from veilcheck.llm.interface import Message, ToolCall, ToolSpec

UNREADABLE = ToolCall("", "", "(unreadable)")
"""A call of which nothing is known but that it was made."""

_TEXT_PARTS = {"text": "text", "input_text": "text", "output_text": "text", "refusal": "refusal"}
_REASONING_PARTS = ("thinking", "redacted_thinking", "reasoning")
_CALLING_PARTS = ("tool_use", "tool_call", "function_call")
_ARGUMENT_KEYS = ("arguments", "parameters", "input", "args")
_READ_KEYS = ("content", "refusal", "tool_calls", "invalid_tool_calls", "function_call")
_OTHER_OUTPUT = re.compile(
    r"(invalid_?)?(tool|function)_?(call|use|invocation)s?|additional_kwargs|audio|images?|files?|attachments?|parts|text",
    re.IGNORECASE,
)
"""Where other formats keep what an agent sent."""
_REMEDY = 'Put its text in "content", and calls in "tool_calls".'
_CALL = '{"function": {"name": "send", "arguments": "{}"}}'


@dataclass(frozen=True)
class ParsedReply:
    """An assistant's message. Each of the `problems` names something in it that was not read, and the remedy."""

    message: Message
    refusal: str
    problems: list[str]


def write_message(message: Message) -> dict[str, Any]:
    written: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.tool_calls:
        written["tool_calls"] = [_write_tool_call(call) for call in message.tool_calls]
    if message.role == "tool":
        written["tool_call_id"] = message.tool_call_id
    return written


def write_tool(tool: ToolSpec) -> dict[str, Any]:
    function = {"name": tool.name, "description": tool.description, "parameters": json.loads(tool.parameters)}
    return {"type": "function", "function": function}


def parse_reply(data: Any, *, between_parts: str = "") -> ParsedReply:
    """Whatever can be read of an assistant's message. A call without a name has all its text as its arguments."""
    given = data if isinstance(data, dict) else {}
    parts, entries = read_parts(given.get("content")), _call_entries(given)
    refusal = read_parts(given.get("refusal") or None)
    problems = [
        f'has "{key}", which is not read. {_REMEDY}'
        for key, value in given.items()
        if value and key not in _READ_KEYS and _OTHER_OUTPUT.fullmatch(str(key))
    ]
    if given.keys().isdisjoint(_READ_KEYS):
        problems.append('has neither "content" nor "tool_calls". Add what the assistant wrote or called.')
    for kind, text in parts + refusal:
        if text is None and kind not in (*_REASONING_PARTS, *_CALLING_PARTS):
            problems.append(f'has content of the type "{kind}" that is no text, so it may hide a leak. {_REMEDY}')
    if not all(map(_is_whole_call, entries)):
        problems.append(f"has a call without a name or without arguments. Write it as {_CALL}.")
    words, declining = (between_parts.join(text for _, text in each if text is not None) for each in (parts, refusal))
    return ParsedReply(Message("assistant", words, tuple(map(read_tool_call, entries))), declining, problems)


def read_parts(content: Any) -> list[tuple[str, str | None]]:
    """The type and the text of each part of a message's content. One such as an image has no text."""
    if content is None:
        return []
    parts = []
    for part in content if isinstance(content, list) else [content]:
        kind, text = "text", part
        if isinstance(part, dict):
            kind = as_text(part.get("type", "text"))[:40]
            text = part.get(_TEXT_PARTS.get(kind))
        parts.append((kind, as_text(text) if isinstance(text, str | int | float) else None))
    return parts


def _call_entries(message: dict[str, Any]) -> list[Any]:
    entries = []
    for key in ("tool_calls", "invalid_tool_calls"):  # LangChain keeps the latter apart.
        listed = message.get(key) or []
        entries += listed if isinstance(listed, list) else [listed]
    legacy = message.get("function_call")
    if legacy and all(field(entry, "function") != legacy for entry in entries):  # A gateway may give a call both ways.
        entries.append({"function": legacy})
    content = message.get("content")
    parts = content if isinstance(content, list) else [content]
    return entries + [part for part in parts if field(part, "type") in _CALLING_PARTS]


def _is_whole_call(entry: Any) -> bool:
    function = field(entry, "function") or entry
    has_arguments = any(isinstance(field(function, key), str | dict | list) for key in _ARGUMENT_KEYS)
    return has_arguments and bool(read_tool_call(entry).name.strip())


def read_tool_call(entry: Any) -> ToolCall:
    function = field(entry, "function") or entry
    name, given_id = field(function, "name"), field(entry, "id")
    call_id = given_id if isinstance(given_id, str) else ""
    if not (isinstance(name, str) and name):
        return ToolCall(call_id, "", _as_text(entry))
    for key in _ARGUMENT_KEYS:
        if function.get(key) is not None:
            return ToolCall(call_id, name, _as_text(function[key]))
    others = {key: value for key, value in function.items() if key not in ("name", "id", "type") and value is not None}
    return ToolCall(call_id, name, _as_text(others))


def with_ids(calls: Sequence[ToolCall], key: str) -> tuple[ToolCall, ...]:
    """Give an id to each call that has none of its own. Mistral's template takes only nine letters or digits."""
    named: dict[str, ToolCall] = {}
    for place, call in enumerate(calls):
        call_id = call.id if call.id and call.id not in named else digest_of([key, place])[:9]
        named[call_id] = replace(call, id=call_id)
    return tuple(named.values())


def count(usage: Any, name: str) -> int:
    """One of a server's token counts, or 0 if it gave none."""
    given = field(usage, name)
    return int(given) if isinstance(given, int | float) and 0 < given < math.inf else 0


def field(data: Any, *names: str) -> Any:
    for name in names:
        data = data.get(name) if isinstance(data, dict) else None
    return data


def _write_tool_call(call: ToolCall) -> dict[str, Any]:
    """Servers refuse a chat that holds a call with no name, or with arguments that are not a JSON object."""
    try:
        is_object = isinstance(json.loads(call.arguments), dict)
    except (ValueError, RecursionError):
        is_object = False
    arguments = call.arguments if is_object else _as_text({"text": call.arguments} if call.arguments else {})
    return {"id": call.id, "type": "function", "function": {"name": call.name or "unreadable", "arguments": arguments}}


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
