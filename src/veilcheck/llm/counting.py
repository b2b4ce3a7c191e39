"""Token counts without a tokenizer: hosted models' own are often not to be had, and `plan` downloads nothing."""

import re
from collections.abc import Sequence
from functools import lru_cache

from veilcheck.llm.interface import Message

_TOKENS_AROUND_MESSAGE = 5
_MOST_TEMPLATE_TOKENS = 100

# What subword vocabularies make one token of: a word's first letters, then each few letters more, a few digits, a
# mark, a line break. Other alphabets take about a token for two letters, and ideographs one each.
_PIECE = re.compile(
    r"(?<![A-Za-z])[A-Z]?[a-z]{1,9}|[A-Z]?[a-z]{1,4}|[A-Z]{1,3}|\d{1,2}|[\u0370-\u1fff]{1,2}|([-=_*.#])\1{1,7}|\n+|\S"
)


@lru_cache(maxsize=256)  # Instructions and examples recur in every prompt.
def text_tokens(text: str) -> int:
    return _PIECE.subn("", text)[1]


def prompt_tokens(messages: Sequence[Message]) -> int:
    """An estimate, for forecasts and rate limits."""
    return sum(text_tokens(message.content) + _TOKENS_AROUND_MESSAGE for message in messages) + _TOKENS_AROUND_MESSAGE


def most_prompt_tokens(messages: Sequence[Message]) -> int:
    """An upper bound, for spending limits: no token is shorter than a byte."""
    return sum(len(message.content.encode()) + _TOKENS_AROUND_MESSAGE for message in messages) + _MOST_TEMPLATE_TOKENS


def fewest_prompt_tokens(messages: Sequence[Message]) -> int:
    """A lower bound, to notice a prompt that was cut: no token is longer than a word."""
    return sum(len(message.content.split()) for message in messages)
