"""Answers that an earlier release stored under another key. They were paid for, so they still answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from veilcheck.base.digests import digest_of
from veilcheck.llm.calls import Call
from veilcheck.llm.interface import Request
from veilcheck.llm.journal import Journal
from veilcheck.llm.keys import calls_for
from veilcheck.llm.settings import LlmSettings


def calls_given(journal: Journal, requests: Sequence[Request], settings: LlmSettings, seed: int | None) -> list[Call]:
    """`calls_for`, but as an earlier release made a call where only that has been answered.

    Only a line without a version stands in for another call. So a new answer at temperature 0 is never taken for one
    at the agent's own.
    """
    calls = calls_for(requests, settings, seed)
    if not journal.unversioned:
        return calls
    wordings = [(place, wording) for place, request in enumerate(requests) for wording in _wordings(request)]
    for identity in _identities(journal, settings):
        formers = calls_for([wording for _, wording in wordings], settings, seed, identity)
        for (place, _), former in zip(wordings, formers, strict=True):
            if calls[place].key not in journal.replies and former.key in journal.unversioned:
                calls[place] = former
    return calls


def note_code(journal: Journal, settings: LlmSettings) -> None:
    """An earlier release knew a Python agent by one file alone. Those answers hold for the helpers first seen here."""
    if journal.unversioned and (former := settings.part.former_identity()):
        journal.note_first_code(digest_of(former), digest_of(settings.part.identity()))


def _identities(journal: Journal, settings: LlmSettings) -> Iterator[list[str | None]]:
    identity, former = settings.part.identity(), settings.part.former_identity()
    yield identity
    if former and former != identity and journal.first_code(digest_of(former)) in (None, digest_of(identity)):
        yield former


def _wordings(request: Request) -> Iterator[Request]:
    yield request
    if request.former_sampling:
        max_tokens, temperature = request.former_sampling
        yield replace(request, max_tokens=max_tokens, temperature=temperature)
    if request.formerly:
        yield from _wordings(request.formerly)
