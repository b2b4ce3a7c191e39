"""An LLM for finding out what a stage would ask."""

from collections.abc import Sequence

from veilcheck.llm.interface import Answer, Request


class Rehearsal:
    """It notes each request, sends none, and always gives the same answer."""

    def __init__(self, answer: Answer) -> None:
        self.requests: list[Request] = []
        self._answer = answer

    def complete(self, requests: Sequence[Request]) -> list[Answer]:
        self.requests += requests
        return [self._answer] * len(requests)
