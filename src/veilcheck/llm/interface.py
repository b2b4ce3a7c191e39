"""What every role sees of a model, whoever provides it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from veilcheck.base.rewriter import Status


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Request:
    """One call. `max_tokens` and `temperature` are the stage's wishes; the LLM's own settings override them.

    `item`, `repeat` and `attempt` are never sent. They tell apart, in the journal, calls that look the same.
    `detect_refusal` marks an answer that declines the task in prose as `refused`. Leave it off where declining is a
    proper answer, as it is for a sender who is asked for a secret.
    `formerly` is how an earlier release asked the same. An answer to it that is in the journal is used.
    """

    messages: tuple[Message, ...]
    max_tokens: int | None = None
    temperature: float | None = None
    item: str = ""
    repeat: int = 0
    attempt: int = 0
    detect_refusal: bool = False
    formerly: "Request | None" = None


@dataclass(frozen=True)
class Answer:
    """`text` never holds hidden reasoning."""

    text: str
    status: Status = Status.OK


class Llm(Protocol):
    def complete(self, requests: Sequence[Request]) -> list[Answer]:
        """One answer for each request, in order. A call that cannot be answered raises `VeilcheckError`."""
        ...
