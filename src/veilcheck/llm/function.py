"""Answers from the user's own function, one call at a time."""

import inspect
import json
import sys
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import cached_property
from pathlib import Path
from typing import Any

from anyio.from_thread import BlockingPortal, start_blocking_portal

from veilcheck.base.digests import digest
from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.plugins import describe_fault, load_plugin
from veilcheck.base.rewriter import Status
from veilcheck.llm.calls import Backend, Call, Keep, Reply
from veilcheck.llm.counting import answer_tokens, prompt_tokens
from veilcheck.llm.hosted.redaction import without_prompt
from veilcheck.llm.wire import read_text, read_tool_calls, with_ids

_KEPT = "Every answer so far is kept."


@contextmanager
def open_function(name: str, function: str, source: Path) -> Iterator[Backend]:
    with ExitStack() as resources:
        yield _FunctionBackend(name, function, source, resources)


class _FunctionBackend:
    def __init__(self, name: str, function: str, source: Path, resources: ExitStack) -> None:
        self._place, self._source, self._resources = f"llms.{name}", source, resources
        self._digest = digest(source)
        try:
            with redirect_stdout(sys.stderr):
                self._function = load_plugin(function, source)
        except SystemExit:
            raise InputError(
                f"{self._place}: {source} exits when it is imported. Put its script under `if __name__ == '__main__':`."
            ) from None
        parameters = inspect.signature(self._function).parameters
        takes_all = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
        self._extras = [extra for extra in ("tools", "conversation_id") if takes_all or extra in parameters]
        try:
            inspect.signature(self._function).bind([], **dict.fromkeys(self._extras))
        except TypeError as error:
            raise InputError(
                f"{self._place}: the function in {source} cannot be called: {error}. "
                "It must take the messages, and may also take `tools` and `conversation_id`."
            ) from None

    def answer(self, calls: Sequence[Call], keep: Keep) -> None:
        if digest(self._source) != self._digest:  # The old code's answers would be stored as the new code's.
            raise VeilcheckError(f"{self._place}: {self._source} was changed during the run. Run again.")
        for call in calls:
            keep(call, self._read(self._ask(call), call))

    def _ask(self, call: Call) -> Any:
        """What the function returns, as JSON data. It is never tried twice: the agent may have acted."""
        offered = {"tools": call.tool_list(), "conversation_id": call.conversation}
        try:
            with redirect_stdout(sys.stderr):
                returned = self._function(call.chat(), **{extra: offered[extra] for extra in self._extras})
                if inspect.isawaitable(returned):
                    returned = self._portal.call(_awaited, returned)
            if isinstance(returned, SystemExit):
                raise returned
            if isinstance(returned, dict) or hasattr(returned, "model_dump"):
                return json.loads(json.dumps(returned, default=_as_data))
            return returned
        except (Exception, SystemExit) as error:
            fault = describe_fault(error, self._source, said=without_prompt(str(error), call))
            raise VeilcheckError(f"{self._place} failed. {fault} {_KEPT}") from None

    @cached_property
    def _portal(self) -> BlockingPortal:
        """One event loop for all calls, since an agent's clients are bound to the loop that they first ran in."""
        return self._resources.enter_context(start_blocking_portal())

    def _read(self, returned: Any, call: Call) -> Reply:
        message = {"content": returned} if isinstance(returned, str) else returned
        if problem := _problem_with(message):
            raise InputError(
                f"{self._place}: the function in {self._source} returned {problem}. Return a string, or one "
                f"assistant's message in OpenAI's format, such as `response.choices[0].message`. {_KEPT}"
            )
        text, tool_calls = read_text(message.get("content")) or "", with_ids(read_tool_calls(message), call.key)
        status = Status.REFUSED if message.get("refusal") else Status.OK
        tokens = prompt_tokens(call.messages, call.tools), answer_tokens(text, tool_calls)
        return Reply(text, status, *tokens, tool_calls=tool_calls)


async def _awaited(pending: Awaitable[Any]) -> Any:
    try:
        return await pending
    except SystemExit as error:  # Raised here, it would stop the event loop.
        return error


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
