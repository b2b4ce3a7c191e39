"""An answer that cannot be used is asked for once more, and no more."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from veilcheck.llm.interface import Answer, Llm, Request


def ask_up_to_twice(
    llm: Llm,
    requests: Sequence[Request],
    usable: Callable[[int, Answer], bool],
    reword: Callable[[Request], Request] = lambda request: request,
) -> list[Answer]:
    """The last answer to each request. `usable` is given a request's index and its answer."""
    answers = llm.complete(requests) if requests else []
    if again := [index for index, answer in enumerate(answers) if not usable(index, answer)]:
        second = [replace(reword(requests[index]), attempt=1) for index in again]
        for index, answer in zip(again, llm.complete(second), strict=True):
            answers[index] = answer
    return answers
