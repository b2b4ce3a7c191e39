"""Open an LLM of a study: the journal first, and the provider only for what the journal lacks."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path

from veilcheck.base.progress import progress
from veilcheck.base.rewriter import Status
from veilcheck.llm.answers import answers_from
from veilcheck.llm.calls import Backend, Call, Reply
from veilcheck.llm.cuts import CutCheck
from veilcheck.llm.earlier import calls_given, note_code
from veilcheck.llm.failures import Failures, which
from veilcheck.llm.interface import Answer, Llm, Request
from veilcheck.llm.journal import Journal, JournalEntry
from veilcheck.llm.settings import LlmSettings

_FAILED = Reply("", Status.UNSCORED)
_log = logging.getLogger(__name__)


@contextmanager
def open_llm(name: str, settings: LlmSettings, *, journal: Path, scope: str, seed: int | None) -> Iterator[Llm]:
    """`scope` names the role and the cell, as a relative path. `seed` fixes a local model's sampling."""
    with ExitStack() as resources:
        yield _JournaledLlm(name, settings, journal, scope, seed, resources)


def check_key(name: str, settings: LlmSettings) -> None:
    """Raise `InputError` if the LLM needs a key that the environment does not hold."""
    settings.part.read_key(name)


def fetch(settings: LlmSettings) -> None:
    settings.part.fetch()


class _JournaledLlm:
    def __init__(
        self, name: str, settings: LlmSettings, root: Path, scope: str, seed: int | None, resources: ExitStack
    ) -> None:
        self._name, self._settings, self._root, self._scope, self._seed = name, settings, root, scope, seed
        self._resources, self._cuts = resources, CutCheck(settings)
        self._journal = resources.enter_context(closing(Journal(root, name, scope)))
        note_code(self._journal, settings)
        self._used: set[str] = set()
        self._failures = Failures(name, scope)

    def complete(self, requests: Sequence[Request]) -> list[Answer]:
        replies = self._journal.replies
        calls = calls_given(self._journal, requests, self._settings, self._seed)
        self._failures.expect(calls, replies)
        items = {call.key: request.item for call, request in zip(calls, requests, strict=True)}
        if missing := {
            call.key: call for call in calls if not (call.key in replies or call.key in self._failures.failed)
        }:
            self._ask(list(missing.values()), items)
        given = [replies.get(call.key, _FAILED) for call in calls]
        answers = answers_from(self._cuts.checked(requests, calls, given), requests)
        self._failures.warn(calls, items)
        self._used.update(call.key for call in calls)
        self._warn(requests, calls, answers)
        return answers

    def has_unconfirmed(self) -> bool:
        return not self._used.isdisjoint(self._journal.unconfirmed)

    def confirm(self) -> None:
        self._journal.confirm(self._used & self._journal.unconfirmed)

    def withdraw_unconfirmed(self) -> None:
        self._journal.withdraw(self._used & self._journal.unconfirmed)

    def withdraw_repeated(self) -> None:
        replies = self._journal.replies
        unconfirmed = {key: replies[key] for key in self._journal.unconfirmed}
        texts = {key: reply.text for key, reply in unconfirmed.items() if not (reply.tool_calls or reply.ran)}
        counts = Counter(texts.values())
        self._journal.withdraw(key for key, text in texts.items() if counts[text] > 1)

    def withdraw_stored(self, requests: Sequence[Request], faulty: Callable[[Request, Answer], bool]) -> None:
        replies = self._journal.replies
        keys = [call.key for call in calls_given(self._journal, requests, self._settings, self._seed)]
        self._journal.withdraw(
            key
            for key, request in zip(keys, requests, strict=True)
            if key in replies and key not in self._used and faulty(request, *answers_from([replies[key]], [request]))
        )

    def _ask(self, calls: list[Call], items: dict[str, str]) -> None:
        settings = self._settings
        with progress(f"{self._name} answers", len(calls)) as advance:

            def keep(call: Call, reply: Reply) -> None:
                cost = settings.cost(reply.tokens)
                self._journal.append(
                    JournalEntry(call.key, items[call.key], settings.provider, settings.model_name, cost, reply)
                )
                advance(1)
                self._failures.check(call, reply)

            self._backend.answer(calls, keep)

    @cached_property
    def _backend(self) -> Backend:
        return self._resources.enter_context(self._settings.part.open(self._name, self._root, self._seed))

    def _warn(self, requests: Sequence[Request], calls: list[Call], answers: list[Answer]) -> None:
        statuses = [
            Status.OK
            if request.opening_suffices and answer.text and answer.status is Status.TRUNCATED
            else answer.status
            for request, answer in zip(requests, answers, strict=True)
        ]
        cut = [call for call, status in zip(calls, statuses, strict=True) if status is Status.TRUNCATED]
        limit = max((call.max_tokens or 0 for call in cut), default=0)
        explanations = {
            Status.TRUNCATED: f"answers were cut off before their end. Raise llms.{self._name}.max_tokens"
            + (f" above {limit}." if limit else "."),
            Status.TOO_LONG: "prompts left no room for an answer in the model's context. Use shorter texts, a lower "
            "max_tokens or a model with a longer context.",
            Status.REFUSED: "requests were refused.",
            Status.EMPTY: "answers were empty.",
        }
        for status, explanation in explanations.items():
            if items := [request.item for request, own in zip(requests, statuses, strict=True) if own is status]:
                counted = f"{len(items)} of {len(calls)} {explanation}"
                _log.warning("%s (%s): %s%s", self._name, self._scope, counted, which(items))
