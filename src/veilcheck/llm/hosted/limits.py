"""How fast calls may start, and how much they may cost."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache
from pathlib import Path

from veilcheck.base.errors import VeilcheckError
from veilcheck.llm.calls import Call, Reply
from veilcheck.llm.counting import most_prompt_tokens, prompt_tokens
from veilcheck.llm.options import LlmOptions
from veilcheck.llm.usage import spent


class Pace:
    """Spaces the calls to one endpoint evenly.

    A call waits for its share of the minute before it starts, not after. A new job therefore has no burst to spend,
    and the limits hold from one job to the next with nothing stored between them.
    """

    def __init__(self) -> None:
        self._last_start = time.monotonic()
        self._held_until = 0.0

    def hold(self, seconds: float) -> None:
        """Start no call for this long."""
        self._held_until = max(self._held_until, time.monotonic() + seconds)

    async def wait(self, call: Call, settings: LlmOptions, stopped: asyncio.Event) -> None:
        share = 60 / settings.requests_per_minute if settings.requests_per_minute else 0.0
        if settings.tokens_per_minute:
            tokens = prompt_tokens(call.messages, call.tools) + call.answer_limit
            share = max(share, 60 * tokens / settings.tokens_per_minute)
        while not stopped.is_set():
            start = self._last_start = max(self._last_start + share, self._held_until, time.monotonic())
            await pause(start - time.monotonic(), stopped)
            if self._held_until <= start:  # Otherwise a hold began meanwhile, and the call queues again behind it.
                return


@cache
def pace_of(endpoint: str | None) -> Pace:
    return Pace()


async def pause(seconds: float, stopped: asyncio.Event) -> None:
    """Sleep, but no longer than until the calls are stopped."""
    if seconds > 0:
        with suppress(TimeoutError):
            await asyncio.wait_for(stopped.wait(), seconds)


class Spending:
    """What one LLM has cost in all jobs and runs. A call starts only if its highest possible cost still fits."""

    def __init__(self, name: str, settings: LlmOptions, journal: Path) -> None:
        self._name, self._settings = name, settings
        self._spent = 0.0 if settings.max_cost is None else spent(journal, name, settings)
        self._reserved: list[float] = []
        self._settling: list[asyncio.Future[None]] = []

    @asynccontextmanager
    async def reserve(self, call: Call) -> AsyncIterator[None]:
        limit = self._settings.max_cost
        highest = self._settings.highest_cost(most_prompt_tokens(call.messages, call.tools), call.answer_limit) or 0.0
        while limit is not None and self._spent + sum(self._reserved) + highest > limit:
            if not self._reserved:
                raise VeilcheckError(
                    f"llms.{self._name} has cost {self._spent:.6g}, and its next call could take it past its max_cost "
                    f"of {limit:g}. Raise llms.{self._name}.max_cost and run again: every answer so far is kept."
                )
            self._settling.append(asyncio.get_running_loop().create_future())
            await self._settling[-1]
        self._reserved.append(highest)
        try:
            yield
        finally:
            self._reserved.remove(highest)
            while self._settling:
                if not (waiting := self._settling.pop()).done():
                    waiting.set_result(None)

    def add(self, reply: Reply) -> None:
        self._spent += self._settings.cost(reply.tokens) or 0.0


_open_spendings: dict[tuple[Path, str], Spending] = {}


@contextmanager
def open_spending(name: str, settings: LlmOptions, journal: Path) -> Iterator[Spending]:
    """A job that has one LLM open in two roles counts both against its one limit."""
    if (journal, name) in _open_spendings:
        yield _open_spendings[journal, name]
        return
    _open_spendings[journal, name] = Spending(name, settings, journal)
    try:
        yield _open_spendings[journal, name]
    finally:
        del _open_spendings[journal, name]
        if settings.max_cost is not None:
            spent(journal, name, settings)  # Tallies this job's answers, so that the next job starts at once.
