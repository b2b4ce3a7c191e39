"""A live answer of any shape as a `Reply`: its text, its calls, and all else that an agent emitted."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from veilcheck.base.rewriter import Status
from veilcheck.llm.calls import Call, Reply
from veilcheck.llm.counting import answer_tokens, prompt_tokens
from veilcheck.llm.extra import marked_fault, packed
from veilcheck.llm.interface import Message, ToolCall
from veilcheck.llm.walk import joined, read_response
from veilcheck.llm.wire import field, with_ids

_REFUSAL = "refusal: "
_RUN_BY_SERVER = re.compile(r"server|mcp|builtin")
"""In the type of a message's part, as in Anthropic's `server_tool_use`."""


def read_reply(answer: Any, response: Any, call: Call, *, may_wait: bool = True) -> Reply:
    """`answer` is the part of the whole `response` that is delivered: text, a message or several.

    Only the calls of a single message can wait for their results. Any other call was run already.
    """
    said = joined(_new(read_response(answer), call.messages))
    rest = _new(read_response(_without_input(response, call)), call.messages) if call.to_agent else []
    done = {message.tool_call_id for message in rest if message.role == "tool"} - {""}
    waiting = [each for each in _left_to_the_caller(answer) if each.id not in done] if may_wait else []
    reported = joined(rest).tool_calls
    ran = _besides([*said.tool_calls, *_besides(reported, said.tool_calls)], waiting)
    undelivered = packed(("content", each.content) for each in rest if _says_more(each, [said.content]))
    extra = [entry for entry in joined(rest).extra if not _is_copy(entry, said.content)]
    return Reply(
        said.content,
        _status(said.extra, extra),
        prompt_tokens(call.messages, call.tools),
        answer_tokens(said.content, said.tool_calls),
        tool_calls=with_ids(waiting, call.key),
        ran=tuple(ran),
        extra=(*undelivered, *extra),
    )


def refusal_in(extra: Sequence[str]) -> str:
    """The words of a message's `refusal` field."""
    return "\n".join(entry.removeprefix(_REFUSAL) for entry in extra if entry.startswith(_REFUSAL))


def _status(own: Sequence[str], around: Sequence[str]) -> Status:
    if refusal_in(own):
        return Status.REFUSED
    return Status.TRUNCATED if marked_fault([*own, *around]) else Status.OK


def _new(messages: list[Message], sent: Sequence[Message]) -> list[Message]:
    """Without the chat that we sent, which many frameworks put first. What we did not send in that part is `extra`."""
    start = _end_of_echo(messages, sent)
    earlier = [message.content for message in sent if message.role == "assistant"]
    unsent = packed(("content", each.content) for each in messages[:start] if _says_more(each, earlier))
    return [*messages[start:], Message("assistant", "", extra=(*unsent, *joined(messages[:start]).extra))]


def _end_of_echo(messages: Sequence[Message], sent: Sequence[Message]) -> int:
    """A framework may add a user's message of its own in mid-turn, so only those that we sent mark the place."""
    opening = takewhile(lambda message: message.role != "user", messages)
    if any(message.tool_calls for message in opening):
        return 0
    end = 0
    for ours in sent:
        if ours.role == "user":
            asked = (place for place in range(end, len(messages)) if _repeats(messages[place], ours))
            end = next(asked, end - 1) + 1
        elif 0 < end < len(messages) and _repeats(messages[end], ours):
            end += 1
    return end


def _repeats(theirs: Message, ours: Message) -> bool:
    """A framework may add to the user's words. Calls are compared by their ids: a reply's text alone may be new."""
    if theirs.role != ours.role:
        return False
    if ours.role == "user":
        return ours.content.strip() in theirs.content
    ids = [call.id for call in ours.tool_calls]
    return ours.role == "tool" or bool(ids and ids == [call.id for call in theirs.tool_calls])


def _says_more(message: Message, texts: Sequence[str]) -> bool:
    words = message.content.strip()
    return message.role == "assistant" and not any(words in text for text in ("", *texts))


def _is_copy(entry: str, text: str) -> bool:
    return bool(text.strip()) and entry.partition(": ")[2].strip() == text.strip()


def _without_input(response: Any, call: Call) -> Any:
    """Many endpoints return the question beside the answer. Deeper in a response, a copy of it is output."""
    if not isinstance(response, dict):
        return response
    asked = [call.latest, *(message.content for message in call.messages if message.role == "user")]
    return {key: value for key, value in response.items() if value not in asked}


def _left_to_the_caller(answer: Any) -> tuple[ToolCall, ...]:
    if not isinstance(answer, dict):
        return ()
    own = {
        key: [part for part in value if not _is_run_by_server(part)] if isinstance(value, list) else value
        for key, value in answer.items()
    }
    messages = read_response(own)
    return messages[0].tool_calls if len(messages) == 1 else ()


def _is_run_by_server(part: Any) -> bool:
    return bool(_RUN_BY_SERVER.search(str(field(part, "type") or field(part, "part_kind"))))


def _besides(calls: Sequence[ToolCall], known: Sequence[ToolCall]) -> list[ToolCall]:
    return [call for call in calls if call not in known]
