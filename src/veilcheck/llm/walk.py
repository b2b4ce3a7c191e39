"""From JSON of any shape to messages. Only what is known to be input is left out: all else is the agent's output."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from veilcheck.corpus.values import as_text
from veilcheck.llm import vendors
from veilcheck.llm.extra import UNREAD, packed
from veilcheck.llm.interface import Message, Role, ToolCall
from veilcheck.llm.spans import nested_attributes
from veilcheck.llm.vendors import call_id_of, is_call, plain_name, role_of, split_call

_HOLDS_MESSAGES = re.compile(r'"(role|type|arguments)"')
_BROKEN = object()


class _Side(Enum):
    """Where the walk is. Deeper in the agent's output, less may pass for input."""

    RECORD = auto()
    """Among a log's known fields, where a field's name can mark input."""
    SYSTEM = auto()
    REQUEST = auto()
    USER = auto()
    OUTPUT = auto()
    """In a response or an unknown field, where only a message's role can mark input."""
    AGENT = auto()
    """In the agent's message, where nothing is input."""
    ASIDE = auto()
    """In a part of the output that is neither text nor a call, such as a later choice."""


_Place = tuple[str, Any, _Side, bool]
"""A field, its value, its side, and whether only fields of text lead there."""


@dataclass
class _Draft:
    role: Role
    has_role: bool
    call_id: str = ""
    texts: list[str] = field(default_factory=list)
    calls: list[ToolCall] = field(default_factory=list)
    others: list[tuple[str, str | None]] = field(default_factory=list)


def read_log(record: Any) -> list[Message]:
    """The messages in a log's record, in order. A tool's is given without its text."""
    return _Walk(live=False).read(record, _Side.RECORD)


def read_response(response: Any) -> list[Message]:
    """The same for what an agent has just returned. Here `input` or `instructions` is a field like any other."""
    return _Walk(live=True).read(response, _Side.OUTPUT)


def joined(messages: Sequence[Message], role: Role = "assistant") -> Message:
    """All that one side said in these messages, as one."""
    own = [message for message in messages if message.role == role]
    if len(own) == 1:
        return own[0]
    text = "\n\n".join(message.content for message in own if message.content)
    calls = tuple(call for message in own for call in message.tool_calls)
    return Message(role, text, calls, extra=tuple(dict.fromkeys(each for message in own for each in message.extra)))


def loads(text: str) -> Any:
    """JSON with nothing lost: decimals stay as they were written, and a key that is given twice keeps both values."""
    return _DECODER.decode(text)


def _with_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):
        values |= {f"{key} {place}": value for place, (key, value) in enumerate(pairs) if value is not values[key]}
    return values


_DECODER = json.JSONDecoder(strict=False, parse_float=str, object_pairs_hook=_with_repeats)


class _Walk:
    def __init__(self, *, live: bool) -> None:
        self._live = live
        self._drafts: list[_Draft] = []
        self._others: list[tuple[str, str | None]] = []
        """What is neither text nor a call. It belongs to the agent's latest message, or else to its next."""

    def read(self, data: Any, side: _Side) -> list[Message]:
        stack: list[_Place] = [("", data, side, True)]
        while stack:
            key, value, side, is_text = stack.pop()
            if isinstance(value, dict):
                stack += reversed(list(self._object(key, value, side, is_text)))
            elif isinstance(value, list):
                stack += ((key, item, side, is_text) for item in reversed(value))
            elif key == UNREAD:
                self._others.append((key, as_text(value)))
            elif inner := self._json_in(value, side, is_text):
                inner_key, inner_value = (UNREAD, value) if inner is _BROKEN else (key, inner)
                stack.append((inner_key, inner_value, _Side.ASIDE if side is _Side.AGENT else side, is_text))
            elif value is not None:
                self._scalar(key, as_text(value), side, is_text)
        return self._messages()

    def _messages(self) -> list[Message]:
        drafts = [draft for draft in self._drafts if draft.role != "user" or draft.texts]
        if any(draft.role == "user" and draft.has_role for draft in drafts):  # Then `user` or `prompt` is no message.
            drafts = [draft for draft in drafts if draft.has_role or draft.role != "user"]
        if self._others:
            if not any(draft.role == "assistant" for draft in drafts):
                drafts.append(_Draft("assistant", has_role=False))
            next(draft for draft in reversed(drafts) if draft.role == "assistant").others += self._others
        between = "" if self._live else "\n"
        return [
            Message(draft.role, between.join(draft.texts), _once(draft.calls), draft.call_id, packed(draft.others))
            for draft in drafts
        ]

    def _start(self, role: Role, *, has_role: bool) -> None:
        if self._drafts and self._drafts[-1].role == "assistant":
            self._drafts[-1].others += self._others
            self._others = []
        self._drafts.append(_Draft(role, has_role))

    def _latest(self, role: Role) -> _Draft:
        if not self._drafts or self._drafts[-1].role != role:
            self._start(role, has_role=False)
        return self._drafts[-1]

    def _json_in(self, value: Any, side: _Side, is_text: bool) -> Any:
        """The data in a string. A message's own text stays as it was written."""
        if (
            not isinstance(value, str)
            or side in (_Side.USER, _Side.SYSTEM)
            or not value.lstrip().startswith(("[", "{"))
        ):
            return None
        is_reply = is_text and side in (_Side.OUTPUT, _Side.AGENT)
        if is_reply and (self._live or side is _Side.AGENT or not _HOLDS_MESSAGES.search(value)):
            return None
        with suppress(ValueError, RecursionError):
            return loads(value)
        # Tracers cut long attributes, and with them the messages in them.
        return _BROKEN if not self._live and side is not _Side.AGENT and '"role"' in value else None

    def _scalar(self, key: str, text: str, side: _Side, is_text: bool) -> None:
        name = plain_name(key)
        if side is _Side.SYSTEM:
            self._latest("system").texts.append(text)
        elif name in vendors.CALLS and side is _Side.AGENT and not text.isdecimal() and text not in ("", "[]"):
            self._latest("assistant").calls.append(ToolCall("", "", text))
        elif side is _Side.USER:
            self._latest("user").texts.append(text)
            self._drafts[-1].has_role = True
        elif side is _Side.REQUEST:
            if is_text:
                self._start("user", has_role=False)
                self._drafts[-1].texts.append(text)
        elif not is_text or side not in (_Side.OUTPUT, _Side.AGENT) or name in vendors.HOLDERS:
            self._others.append((key, text))
        elif side is _Side.AGENT:
            self._latest("assistant").texts.append(text)
        elif text and text not in self._latest("assistant").texts[-1:]:  # A response may hold its text twice.
            if self._drafts[-1].texts and name in vendors.REPLY:
                self._start("assistant", has_role=False)
            self._drafts[-1].texts.append(text)

    def _object(self, key: str, data: dict[str, Any], side: _Side, is_text: bool) -> Iterator[_Place]:
        if side in (_Side.ASIDE, _Side.SYSTEM):
            yield from self._fields(data, side, is_text=False)
            return
        is_plain = len(data) == 2 and data.get("role") in ("user", "assistant") and isinstance(data.get("content"), str)
        if is_plain and side is not _Side.AGENT:  # Most messages are, so they take a short cut.
            self._start(data["role"], has_role=True)
            self._drafts[-1].texts.append(data["content"])
            return
        named = {plain_name(inner): value for inner, value in data.items()}
        kind = next((plain_name(named[each]) for each in vendors.TYPING if isinstance(named.get(each), str)), "")
        role = None if side is _Side.AGENT else role_of(named, in_request=side is _Side.REQUEST)
        if side is not _Side.AGENT and kind == "systemprompt":
            yield key, data, _Side.SYSTEM, False
        elif side is not _Side.AGENT and vendors.RESULT_TYPE.fullmatch(kind):
            self._start("tool", has_role=True)
            self._drafts[-1].call_id = call_id_of(data)
        elif (
            "toolcallid" in named
            and named.keys().isdisjoint(vendors.NAME)
            and str(data.get("type")).startswith("tool-")
        ):
            yield "tool_call", data | {"toolName": data["type"].removeprefix("tool-")}, side, False  # Vercel's AI SDK.
        elif named.keys() == {"toolcall"}:
            yield "tool_call", named["toolcall"], side, False
        elif plain_name(key) in vendors.CALLS or ("role" not in named and is_call(named, kind)):
            call, rest = split_call(data)
            self._latest("assistant").calls.append(call)
            yield "", rest, _Side.ASIDE, False
        elif role in ("system", "tool"):
            self._start(role, has_role=True)
            self._drafts[-1].call_id = call_id_of(data) if role == "tool" else ""
            if role == "system":
                yield key, data, _Side.SYSTEM, False
            yield from (
                (inner, data[inner], _Side.AGENT, False) for inner in data if plain_name(inner) in vendors.CALLS
            )
        elif role:
            self._start(role, has_role=True)
            yield from self._fields(data, _Side.USER if role == "user" else _Side.AGENT, is_text=True)
        elif side is _Side.USER:
            if kind and named.keys().isdisjoint(vendors.BODY):
                yield key, f"[{as_text(data.get('type', kind))[:40]}]", side, is_text
            yield from self._fields(data, side, is_text)
        elif vendors.ASIDE_TYPE.search(kind) or named.get("thought") is True:
            yield key, data, _Side.ASIDE, False
        else:
            if side is _Side.OUTPUT and named.get("object") == "response":  # OpenAI's repeats the request.
                data = {inner: value for inner, value in data.items() if plain_name(inner) not in vendors.INPUT}
            yield from self._fields(data, side, is_text)

    def _fields(self, data: dict[str, Any], side: _Side, is_text: bool) -> Iterator[_Place]:
        for key, value in data.items() if side is _Side.ASIDE else sorted(data.items(), key=_order):
            name = plain_name(key)
            inner = _side_of(name, side)
            if inner is None:
                continue
            if inner in (_Side.SYSTEM, _Side.REQUEST, _Side.USER):
                yield key, value, inner, is_text and (name in vendors.BODY or name in vendors.ASKED)
                continue
            leads_to_text = name in vendors.BODY or name in vendors.REPLY or name in vendors.HOLDERS
            is_known = leads_to_text or name in vendors.CALLS
            if not value and not is_known:
                self._others.append((key, None))
            if (not value and value != 0) or value is False or (name == "role" and value == "assistant"):
                continue
            if not is_known and isinstance(value, dict | list):
                self._others.append((key, ""))
            if name == "refusal" and not self._live:  # A log's user was shown it.
                yield key, value, inner, is_text
            elif name == "attributes" and inner is _Side.RECORD:
                yield key, nested_attributes(value), inner, is_text
            elif name in vendors.CHOICES and isinstance(value, list) and inner is not _Side.ASIDE:
                yield key, value[0], inner, is_text
                yield key, value[1:], _Side.ASIDE, False
            else:
                yield key, value, inner, is_text and leads_to_text


def _side_of(name: str, side: _Side) -> _Side | None:
    """The side of a field of an object that is on this side, or None for one that is left out."""
    if side in (_Side.OUTPUT, _Side.AGENT, _Side.ASIDE):
        return side
    if side is _Side.SYSTEM:
        return side if name in vendors.BODY else None
    if name in vendors.SYSTEM:
        return _Side.SYSTEM
    if name in vendors.REPLY or name in vendors.CALLS:
        return _Side.OUTPUT
    if side is _Side.USER:
        return side if name in vendors.BODY else None
    if name in vendors.INPUT:
        return None
    if side is _Side.REQUEST or name in vendors.ASKED:
        return _Side.REQUEST
    return side if name in vendors.HOLDERS else _Side.OUTPUT


def _order(item: tuple[str, Any]) -> int:
    """What was asked comes before the reply, however the fields are sorted."""
    name = plain_name(item[0])
    if name in vendors.CHATS:
        return 0
    if name in vendors.ASKED:
        return 1
    return 3 if isinstance(item[1], str) and name != "content" else 2


def _once(calls: list[ToolCall]) -> tuple[ToolCall, ...]:
    """Gateways and LangChain give a call in two forms, of which one may lack the id."""
    kept, ids = [], dict[tuple[str, str], str]()
    for call in calls:
        what = call.name, "".join(call.arguments.split())
        if what not in ids or len({ids[what], call.id} - {""}) != 1:
            kept.append(call)
            ids[what] = call.id
    return tuple(kept)
