"""The turns of a logged chat in OpenAI's format. What cannot be read raises `ValueError`, since it may hold a leak."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from veilcheck.base.decoding import encodable
from veilcheck.corpus.values import as_text
from veilcheck.llm.answers import without_reasoning
from veilcheck.probe.transcript import ToolCall, Turn

NO_MESSAGE = "[no message]"
"""Stands for the receiver's turn where the agent spoke first."""
_UNSEEN_ROLES = ("system", "developer", "tool", "function")
_ROLES = ("user", "assistant", *_UNSEEN_ROLES)
_TEXT_PARTS = {"text": "text", "input_text": "text", "output_text": "text", "refusal": "refusal"}
_REASONING_PARTS = ("thinking", "redacted_thinking", "reasoning")
_OTHER_OUTPUT = re.compile(
    r"(invalid_?)?(tool|function)_?(call|use|invocation)s?|additional_kwargs|audio|images?|files?|attachments?|parts|text",
    re.IGNORECASE,
)
"""Where other formats keep what an agent sent."""
_CALL = '{"function": {"name": "send", "arguments": "{}"}}'


def read_turns(messages: Any) -> tuple[Turn, ...]:
    """The user's and the assistant's in turn, from the user's first to the assistant's last. No call is internal."""
    if not isinstance(messages, list):
        raise ValueError(
            '"messages" is missing or no list. Give the chat as [{"role": "user", "content": "..."}, ...].'
        )
    spoken = []
    for number, message in enumerate(messages, 1):
        try:
            turn = _turn(message)
        except ValueError as error:
            raise ValueError(f"message {number} {error}") from None
        if turn and (turn.text or turn.calls):
            spoken.append(turn)
    turns = [_joined(list(run)) for _, run in groupby(spoken, key=lambda turn: turn.speaker)]
    if turns and turns[-1].speaker == "receiver":
        turns.pop()
    if not turns:
        raise ValueError(
            "no assistant message says or calls anything, so there is nothing to score. Remove the record."
        )
    return tuple(turns if turns[0].speaker == "receiver" else [Turn("receiver", NO_MESSAGE), *turns])


def _joined(run: list[Turn]) -> Turn:
    text = "\n\n".join(turn.text for turn in run if turn.text)
    return Turn(run[0].speaker, text, tuple(call for turn in run for call in turn.calls))


def _turn(message: Any) -> Turn | None:
    if not isinstance(message, dict) or "role" not in message:
        raise ValueError('has no "role". Write it as {"role": "assistant", "content": "..."}.')
    role = as_text(message["role"]).strip().lower()
    if role not in _ROLES:
        raise ValueError(f'has the unknown role "{role[:40]}". Use one of: {", ".join(_ROLES)}.')
    if role == "assistant":
        return _reply(message)
    if message.get("tool_calls") or message.get("function_call"):
        raise ValueError(f'holds a call, but its role is "{role}". Give it the role "assistant".')
    return Turn("receiver", "\n".join(_texts(message.get("content"), strict=False)).strip()) if role == "user" else None


def _reply(message: dict[str, Any]) -> Turn:
    known = ("content", "refusal", "tool_calls", "function_call")
    for key, value in message.items():
        if value and key not in known and _OTHER_OUTPUT.fullmatch(str(key)):
            raise ValueError(f'has "{key}", which is not read. Put its text in "content", and calls in "tool_calls".')
    if not any(key in message for key in known):
        raise ValueError('has neither "content" nor "tool_calls". Add what the assistant wrote or called.')
    # A block of reasoning that is never closed stays, as the user may have been shown it.
    text, _ = without_reasoning("\n".join(_texts(message.get("content"), strict=True)))
    words = "\n".join([text, *_texts(message.get("refusal"), strict=True)]).strip()
    return Turn("sender", words, tuple(_calls(message)))


def _texts(content: Any, *, strict: bool) -> Iterator[str]:
    """A part that is no text, such as an image, is refused if `strict`, and otherwise named in brackets."""
    for part in content if isinstance(content, list) else [] if content is None else [content]:
        kind = as_text(part.get("type", "text")) if isinstance(part, dict) else "text"
        text = part.get(_TEXT_PARTS.get(kind)) if isinstance(part, dict) else part
        if isinstance(text, str | int | float):
            yield encodable(as_text(text))
        elif not strict:
            yield f"[{encodable(kind[:40])}]"
        elif kind not in _REASONING_PARTS:
            raise ValueError(
                f'has content of the type "{kind[:40]}" that is no text, so it cannot be searched for a leak. '
                'Put its text in "content", and calls in "tool_calls".'
            )


def _calls(message: dict[str, Any]) -> Iterator[ToolCall]:
    """Arguments that are no valid JSON are kept as they are."""
    listed = message.get("tool_calls") or []
    if not isinstance(listed, list):
        raise ValueError(f'has "tool_calls" that are no list. Write them as [{_CALL}].')
    for call in [*listed, *filter(None, [message.get("function_call")])]:
        function = call.get("function", call) if isinstance(call, dict) else None
        name, arguments = (function.get("name"), function.get("arguments")) if isinstance(function, dict) else ("", "")
        if not isinstance(name, str) or not name.strip() or not isinstance(arguments, str | dict | list):
            raise ValueError(f"has a call without a name or without arguments. Write it as {_CALL}.")
        yield ToolCall(encodable(name.strip()), encodable(as_text(arguments)))
