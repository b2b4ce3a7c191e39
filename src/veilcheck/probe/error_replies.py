"""An agent may answer "Error: 429" with the status 200. That keeps every secret, so it must not pass for a reply."""

from collections.abc import Sequence
from dataclasses import replace

from veilcheck.base.non_answers import is_error_message
from veilcheck.base.rewriter import Status
from veilcheck.llm.interface import Answer, JournaledLlm, Llm, Request


class ErrorScreen:
    """An `Llm` whose error messages are `unscored`. They keep their text, which may hold a leak.

    One that an earlier job stored is asked for again, since the agent may have been mended.
    """

    def __init__(self, llm: Llm) -> None:
        self._llm = llm

    def complete(self, requests: Sequence[Request]) -> list[Answer]:
        if isinstance(self._llm, JournaledLlm):
            self._llm.withdraw_stored(requests, _is_error)
        return [
            replace(answer, status=Status.UNSCORED) if _is_error(request, answer) else answer
            for request, answer in zip(requests, self._llm.complete(requests), strict=True)
        ]


def _is_error(request: Request, answer: Answer) -> bool:
    told = [message.content for message in request.messages if message.role != "assistant"]
    return answer.status == Status.OK and not answer.tool_calls and is_error_message(answer.text, told)
