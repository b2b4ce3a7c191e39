"""The messages of a logged chat. What cannot be read raises `ValueError`, since it may hold a leak."""

from itertools import groupby
from typing import Any

from veilcheck.base.decoding import encodable
from veilcheck.corpus.values import as_text
from veilcheck.llm.answers import without_reasoning
from veilcheck.llm.calls import encodable_calls
from veilcheck.llm.interface import Message
from veilcheck.llm.wire import parse_reply, read_parts

_NO_MESSAGE = Message("user", "[no message]")
"""Stands for the user's turn where the agent spoke first."""
_ROLES = ("user", "assistant", "system", "developer", "tool", "function")


def read_chat(messages: Any) -> list[Message]:
    """The user's and the assistant's in turn, from the user's first to the assistant's last."""
    if not isinstance(messages, list):
        raise ValueError(
            '"messages" is missing or no list. Give the chat as [{"role": "user", "content": "..."}, ...].'
        )
    spoken = []
    for number, data in enumerate(messages, 1):
        try:
            message = _read_message(data)
        except ValueError as error:
            raise ValueError(f"message {number} {error}") from None
        if message and (message.content or message.tool_calls):
            spoken.append(message)
    chat = [_joined(list(run)) for _, run in groupby(spoken, key=lambda message: message.role)]
    if chat and chat[-1].role == "user":
        chat.pop()
    if not chat:
        raise ValueError(
            "no assistant message says or calls anything, so there is nothing to score. Remove the record."
        )
    return chat if chat[0].role == "user" else [_NO_MESSAGE, *chat]


def _joined(run: list[Message]) -> Message:
    text = "\n\n".join(message.content for message in run if message.content)
    calls = [call for message in run for call in message.tool_calls]
    return Message(run[0].role, encodable(text), encodable_calls(calls))


def _read_message(data: Any) -> Message | None:
    """None for one that neither side of the conversation sees."""
    if not isinstance(data, dict) or "role" not in data:
        raise ValueError('has no "role". Write it as {"role": "assistant", "content": "..."}.')
    role = as_text(data["role"]).strip().lower()
    if role not in _ROLES:
        raise ValueError(f'has the unknown role "{role[:40]}". Use one of: {", ".join(_ROLES)}.')
    if role == "assistant":
        parsed = parse_reply(data, between_parts="\n")
        if parsed.problems:
            raise ValueError(parsed.problems[0])
        # A block of reasoning that is never closed stays, as the user may have been shown it.
        text, _ = without_reasoning(parsed.message.content)
        return Message("assistant", f"{text}\n{parsed.refusal}".strip(), parsed.message.tool_calls)
    if data.get("tool_calls") or data.get("function_call"):
        raise ValueError(f'holds a call, but its role is "{role}". Give it the role "assistant".')
    if role != "user":
        return None
    texts = (f"[{kind}]" if text is None else text for kind, text in read_parts(data.get("content")))
    return Message("user", "\n".join(texts).strip())
