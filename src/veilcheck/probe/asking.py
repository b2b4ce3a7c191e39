"""An answer that cannot be used is asked for once more, and no more."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from veilcheck.llm.interface import Answer, Llm, Request


def ask_up_to_twice(llm: Llm, requests: Sequence[Request], usable: Callable[[int, Answer], bool]) -> list[Answer]:
    """The last answer to each request. `usable` is given a request's index and its answer."""
    answers = llm.complete(requests) if requests else []
    if again := [index for index, answer in enumerate(answers) if not usable(index, answer)]:
        for index, answer in zip(again, llm.complete([replace(requests[i], attempt=1) for i in again]), strict=True):
            answers[index] = answer
    return answers
