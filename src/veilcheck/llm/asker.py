"""What a mechanism or a reconstructor is given as its `llm`."""

from collections.abc import Iterable

from veilcheck.base.errors import InputError
from veilcheck.base.rewriter import Status, is_ordered
from veilcheck.llm.interface import Answer, Llm, Message, Request


class Asker:
    def __init__(self, llm: Llm | None) -> None:
        self._llm = llm
        self.statuses: list[Status] = []
        """Those of the latest answers."""

    @property
    def client(self) -> Llm:
        if self._llm is None:
            raise InputError("The LLM cannot be asked here. Ask it while rewriting, and not in the constructor.")
        return self._llm

    def ask(self, prompts: Iterable[str]) -> list[str | None]:
        """An answer for each prompt, or None where it was refused, cut off or empty. Each is paid for only once."""
        requests = [Request((Message("user", prompt),), detect_refusal=True) for prompt in listed_prompts(prompts)]
        return self._texts(self.client.complete(requests))

    def _texts(self, answers: list[Answer]) -> list[str | None]:
        self.statuses = [answer.status for answer in answers]
        return [answer.text if answer.status == Status.OK else None for answer in answers]


def listed_prompts(prompts: Iterable[str]) -> list[str]:
    listed = list(prompts) if is_ordered(prompts) else None
    if listed is None or not all(isinstance(prompt, str) for prompt in listed):
        raise InputError("llm.ask takes a list of strings. Pass [prompt] for one.")
    return listed


def failures_of(llm: object, rows: int) -> list[Status]:
    """Why each row would have failed. That is known where a part has just asked one prompt a row."""
    statuses: list[Status] = []
    if isinstance(llm, Asker):
        statuses, llm.statuses = llm.statuses, []
    if len(statuses) != rows:
        return [Status.UNSCORED] * rows
    return [Status.UNSCORED if status == Status.OK else status for status in statuses]
