"""Concurrent calls to one hosted model, with the only retry layer."""

import asyncio
import logging
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count, islice
from pathlib import Path

from anyio.from_thread import BlockingPortal, start_blocking_portal

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.rewriter import Status
from veilcheck.llm.answers import is_all_thought
from veilcheck.llm.calls import Backend, Call, Keep, Reply
from veilcheck.llm.counting import Tokens
from veilcheck.llm.hosted.errors import BusyError, CallError, PermanentError, TransientError, UnreachableError
from veilcheck.llm.hosted.limits import Spending, open_spending, pace_of, pause
from veilcheck.llm.hosted.redaction import reply_without_key, without_key, without_prompt
from veilcheck.llm.hosted.responses import read_response
from veilcheck.llm.hosted.sdks import Connections, Vendor
from veilcheck.llm.interface import Message

FIRST_BACKOFF = 0.5
_LONGEST_BACKOFF = 60
_LONGEST_RETRY_AFTER = 900
_RETRIES_FOR_FIRST_CONNECTION = 3
_HARMLESS = (Message("user", "Say OK."),)
_log = logging.getLogger(__name__)


@contextmanager
def open_hosted(name: str, provider: Vendor, url: str, key: str | None, journal: Path) -> Iterator[Backend]:
    connections = Connections(provider, url, key)
    # The event loop has a thread of its own, so that it outlives one batch and works beside a notebook's loop.
    with open_spending(name, provider.settings, journal) as spending, start_blocking_portal() as portal:
        try:
            yield _HostedBackend(name, connections, spending, portal)
        finally:
            portal.call(connections.close)


@dataclass
class _Batch:
    """After its first failure a batch starts no call, but keeps the answers on their way: they are paid for."""

    keep: Keep
    failure: VeilcheckError | None = None
    stopped: asyncio.Event = field(default_factory=asyncio.Event)

    def stop(self, failure: VeilcheckError) -> None:
        self.failure = self.failure or failure
        self.stopped.set()


class _HostedBackend:
    def __init__(self, name: str, connections: Connections, spending: Spending, portal: BlockingPortal) -> None:
        self._place, self._settings, self._key = f"llms.{name}", connections.settings, connections.key
        self._connections, self._spending, self._portal = connections, spending, portal
        self._pace = pace_of(self._settings.endpoint)
        self._passed_trial = False

    def answer(self, calls: Sequence[Call], keep: Keep) -> None:
        running = self._portal.start_task_soon(self._answer, iter(calls), keep)
        try:
            running.result()
        finally:
            running.cancel()  # After Ctrl-C.

    async def _answer(self, calls: Iterator[Call], keep: Keep) -> None:
        batch = _Batch(keep)
        # Calls go one by one until the model has answered one, so a wrong key, model or setting costs little.
        while not (self._passed_trial or batch.failure) and (trial := list(islice(calls, 1))):
            await self._work(iter(trial), batch)
        await asyncio.gather(*(self._work(calls, batch) for _ in range(self._settings.concurrency)))
        if batch.failure:
            raise batch.failure

    async def _work(self, calls: Iterator[Call], batch: _Batch) -> None:
        while not batch.failure and (call := next(calls, None)):
            try:
                async with self._spending.reserve(call):
                    if reply := await self._ask(call, batch):
                        self._spending.add(reply)
                        batch.keep(call, reply_without_key(reply, self._key))
            except VeilcheckError as error:
                batch.stop(error)

    async def _ask(self, call: Call, batch: _Batch) -> Reply | None:
        """The reply, with what all its tries cost. A failure is `unscored`, or None if it has nothing to record."""
        billed = Tokens()
        for tries in count(1):
            await self._pace.wait(call, self._settings, batch.stopped)
            if batch.stopped.is_set():
                break
            try:
                reply = await self._try(call)
            except CallError as error:
                billed += error.billed
                if remedy := self._reason_to_give_up(error, tries):
                    if error.may_be_the_row and (check := await self._check_server(call, batch.stopped)):
                        return Reply(self._described(error, call), Status.UNSCORED).plus(billed + check)
                    batch.stop(self._failure(error, call, remedy))
                elif isinstance(error, TransientError):
                    await self._back_off(error, tries, batch.stopped)
            else:
                self._passed_trial |= reply.input_tokens > 0 and not is_all_thought(reply, call)
                return reply.plus(billed)
        return Reply("was stopped", Status.UNSCORED).plus(billed) if billed != Tokens() else None

    async def _check_server(self, failed: Call, stopped: asyncio.Event) -> Tokens | None:
        """What a harmless prompt cost, if it is answered with the failed call's settings: the row is then at fault."""
        call = replace(failed, messages=_HARMLESS, conversation="")
        for tries in count(1):
            await self._pace.wait(call, self._settings, stopped)
            if stopped.is_set():
                break
            try:
                reply = await self._try(call)
            except BusyError as error:
                if self._reason_to_give_up(error, tries):
                    break
                await self._back_off(error, tries, stopped)
            except CallError:
                break
            else:
                self._passed_trial = True
                return Tokens(reply.input_tokens, reply.output_tokens)
        return None

    async def _back_off(self, error: TransientError, tries: int, stopped: asyncio.Event) -> None:
        _log.info("%s %s; trying again (%d of %d)", self._place, error.what, tries, self._settings.retries)
        self._pace.hold(error.wait)
        backoff = min(FIRST_BACKOFF * 2 ** (tries - 1), _LONGEST_BACKOFF)
        await pause(error.wait + backoff * random.uniform(0.5, 1), stopped)

    async def _try(self, call: Call) -> Reply:
        try:
            # A deadline for the whole call: a server that sends newlines to keep it alive defeats a time-out on reads.
            async with asyncio.timeout(self._settings.timeout):
                response = await self._connections.send(call)
        except TimeoutError:
            raise TransientError(
                f"took longer than the {self._settings.timeout:g} s of {self._place}.timeout"
            ) from None
        return read_response(response, call)

    def _reason_to_give_up(self, error: CallError, tries: int) -> str | None:
        if isinstance(error, PermanentError):
            return error.remedy.format(llm=self._place)
        if isinstance(error, BusyError) and error.wait > _LONGEST_RETRY_AFTER:
            return f"It asks us to wait {error.wait / 60:.0f} minutes."
        never_reached = isinstance(error, UnreachableError) and not self._passed_trial
        if never_reached and tries > min(_RETRIES_FOR_FIRST_CONNECTION, self._settings.retries):
            return "Check the address, that the server is running, and that this machine may reach it."
        if tries > self._settings.retries:
            return f"That was try {tries} of this call. If the server is busy, lower {self._place}.concurrency."
        return None

    def _described(self, error: CallError, call: Call) -> str:
        detail = without_prompt(without_key(error.detail, self._key), call)
        return f'{error.what} ("{detail}")' if detail else error.what

    def _failure(self, error: CallError, call: Call, remedy: str) -> VeilcheckError:
        return VeilcheckError(
            f"{self._place}: {self._connections.url} {self._described(error, call)}. {remedy} "
            "Every answer so far is kept, and the next run goes on from there."
        )
