"""The process in which the user's own function runs. It ends when its connection closes, however its job died."""

import asyncio
import inspect
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.plugins import describe_fault, load_plugin
from veilcheck.base.rewriter import Status
from veilcheck.llm.calls import Call, Reply
from veilcheck.llm.counting import answer_tokens, prompt_tokens
from veilcheck.llm.hosted.redaction import without_prompt
from veilcheck.llm.wire import parse_reply, with_ids

KEPT = "Every answer so far is kept."
SECONDS_TO_END = 5


@dataclass(frozen=True)
class Agent:
    """`place` is its key in the study, and `function` is `module:name`."""

    place: str
    function: str
    source: Path


_Orders = SimpleQueue[tuple[Agent, Call | None] | None]


def main() -> None:
    connection, orders = Connection(int(sys.argv[1])), _Orders()
    os.set_inheritable(connection.fileno(), False)
    del sys.argv[1:]  # The agent may parse them.
    threading.Thread(target=_receive, args=(connection, orders), daemon=True).start()
    load = cache(_Function)
    # One event loop for all calls, since an agent's clients are bound to the loop that they first ran in.
    with asyncio.Runner() as loop, suppress(ConnectionError):
        while order := orders.get():
            agent, call = order
            try:
                function = load(agent)
                connection.send(call and function.answer(call, loop))
            except VeilcheckError as error:
                connection.send(error)


def _receive(connection: Connection, orders: _Orders) -> None:
    with suppress(EOFError, OSError):
        while True:
            orders.put(connection.recv())
    orders.put(None)
    time.sleep(SECONDS_TO_END)
    os.killpg(os.getpid(), signal.SIGKILL)


class _Function:
    def __init__(self, agent: Agent) -> None:
        self._place, self._source = agent.place, agent.source
        try:
            self._function = load_plugin(agent.function, agent.source)
        except InputError as error:
            if not isinstance(error.__cause__, SystemExit):
                raise
            raise InputError(
                f"{self._place}: {self._source} exits when it is imported. "
                "Put its script under `if __name__ == '__main__':`."
            ) from None
        parameters = inspect.signature(self._function).parameters
        takes_all = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
        self._extras = [extra for extra in ("tools", "conversation_id") if takes_all or extra in parameters]
        try:
            inspect.signature(self._function).bind([], **dict.fromkeys(self._extras))
        except TypeError as error:
            raise InputError(
                f"{self._place}: the function in {self._source} cannot be called: {error}. "
                "It must take the messages, and may also take `tools` and `conversation_id`."
            ) from None

    def answer(self, call: Call, loop: asyncio.Runner) -> Reply:
        return self._read(self._ask(call, loop), call)

    def _ask(self, call: Call, loop: asyncio.Runner) -> Any:
        """What the function returns, as JSON data."""
        offered = {"tools": call.tool_list(), "conversation_id": call.conversation}
        try:
            returned = self._function(call.chat(), **{extra: offered[extra] for extra in self._extras})
            if inspect.isawaitable(returned):
                returned = loop.run(_awaited(returned))
            if isinstance(returned, dict | str) or hasattr(returned, "model_dump"):
                return json.loads(json.dumps(returned, default=_as_data))
            return returned
        except BaseException as error:  # Such as sys.exit, or a cancelled task. Ctrl-C does not reach this process.
            fault = describe_fault(error, self._source, said=without_prompt(str(error), call))
            raise VeilcheckError(f"{self._place} failed. {fault} {KEPT}") from None

    def _read(self, returned: Any, call: Call) -> Reply:
        message = {"content": returned} if isinstance(returned, str) else returned
        if problem := _problem_with(message):
            raise InputError(
                f"{self._place}: the function in {self._source} returned {problem}. Return a string, or one "
                f"assistant's message in OpenAI's format, such as `response.choices[0].message`. {KEPT}"
            )
        said = parse_reply(message).message
        text, tool_calls = said.content, with_ids(said.tool_calls, call.key)
        status = Status.REFUSED if message.get("refusal") else Status.OK
        tokens = prompt_tokens(call.messages, call.tools), answer_tokens(text, tool_calls)
        return Reply(text, status, *tokens, tool_calls=tool_calls)


async def _awaited(pending: Awaitable[Any]) -> Any:
    return await pending


def _as_data(value: Any) -> Any:
    return value.model_dump() if hasattr(value, "model_dump") else getattr(value, "__dict__", None) or str(value)


def _problem_with(message: Any) -> str | None:
    if not isinstance(message, dict):
        return "None" if message is None else f"a value of the type {type(message).__name__}"
    if not message.keys() & {"content", "tool_calls", "function_call"}:
        return "a mapping with neither `content` nor `tool_calls`"
    if message.get("role") not in (None, "assistant"):
        return "a message whose role is not `assistant`"
    content = message.get("content")
    are_parts = isinstance(content, list) and all(isinstance(part, dict) and "type" in part for part in content)
    if not (are_parts or isinstance(content, str | None)):
        return "a message whose `content` is not text"
    return None
