"""Token counts without a tokenizer: hosted models' own are often not to be had, and `plan` downloads nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import add

from veilcheck.llm.interface import Message, ToolCall, ToolSpec

_TOKENS_AROUND_MESSAGE = 5
_MOST_TEMPLATE_TOKENS = 100
_MOST_TOOL_INSTRUCTION_TOKENS = 600
_MOST_TOKENS_AROUND_TOOL = 50

# What subword vocabularies make one token of: a word's first letters, then each few letters more, a few digits, a
# mark, a line break. Other alphabets take about a token for two letters, and ideographs one each.
_PIECE = re.compile(
    r"(?<![A-Za-z])[A-Z]?[a-z]{1,9}|[A-Z]?[a-z]{1,4}|[A-Z]{1,3}|\d{1,2}|[\u0370-\u1fff]{1,2}|([-=_*.#])\1{1,7}|\n+|\S"
)


@dataclass(frozen=True)
class Tokens:
    """What calls are billed for. `cached` and `cache_written` are parts of `input`."""

    input: int = 0
    output: int = 0
    cached: int = 0
    cache_written: int = 0

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(*map(add, vars(self).values(), vars(other).values()))


@lru_cache(maxsize=256)  # Instructions and examples recur in every prompt.
def text_tokens(text: str) -> int:
    return _PIECE.subn("", text)[1]


def answer_tokens(text: str, calls: Sequence[ToolCall] = ()) -> int:
    """An estimate, where no count is reported."""
    return text_tokens(text) + sum(text_tokens(f"{call.name} {call.arguments}") for call in calls)


def prompt_tokens(messages: Sequence[Message], tools: Sequence[ToolSpec] = ()) -> int:
    """An estimate, for forecasts and rate limits."""
    return (
        sum(text_tokens(text) + _TOKENS_AROUND_MESSAGE for text in texts_of(messages, tools)) + _TOKENS_AROUND_MESSAGE
    )


def most_prompt_tokens(messages: Sequence[Message], tools: Sequence[ToolSpec] = ()) -> int:
    """An upper bound, for spending limits: no token is shorter than a byte."""
    texts = sum(len(text.encode()) + _TOKENS_AROUND_MESSAGE for text in texts_of(messages, tools))
    tools_and_calls = len(tools) + sum(len(message.tool_calls) for message in messages)
    template = _MOST_TEMPLATE_TOKENS + (_MOST_TOOL_INSTRUCTION_TOKENS if tools else 0)
    return texts + _MOST_TOKENS_AROUND_TOOL * tools_and_calls + template


def fewest_prompt_tokens(messages: Sequence[Message]) -> int:
    """A lower bound, to notice a prompt that was cut: no token is longer than a word.

    Tools and calls are left out, since a server may not show them to its model.
    """
    return sum(len(message.content.split()) for message in messages)


def texts_of(messages: Sequence[Message], tools: Sequence[ToolSpec] = ()) -> list[str]:
    """Each message, tool call and tool of a prompt."""
    return [
        *(message.content for message in messages),
        *(f"{call.name} {call.arguments}" for message in messages for call in message.tool_calls),
        *(f"{tool.name} {tool.description} {tool.parameters}" for tool in tools),
    ]
