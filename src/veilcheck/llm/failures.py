"""When the calls of one job show that the LLM is unfit, and not only some of its rows."""

import logging
from collections.abc import Mapping, Sequence

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.rewriter import Status
from veilcheck.llm.answers import is_all_thought
from veilcheck.llm.calls import Call, Reply

_FAILURES_BEYOND_ANSWERS = 50
_ALL_THOUGHT = 3
_ROWS_NAMED = 5
_log = logging.getLogger(__name__)


def which(items: Sequence[str]) -> str:
    """A sentence that names the first of these rows."""
    names = [repr(item[:60]) for item in dict.fromkeys(items) if item]
    if not names:
        return ""
    more = " and more" if len(names) > _ROWS_NAMED else ""
    return f" Rows: {', '.join(names[:_ROWS_NAMED])}{more}."


class Failures:
    """Is shown the calls that a job wants, and then each new reply. It raises as soon as going on is in vain."""

    def __init__(self, name: str, scope: str) -> None:
        self._name, self._scope = name, scope
        self.failed: dict[str, str] = {}
        """How each failed call failed, by its key."""
        self._wanted: set[str] = set()
        self._answered = self._all_thought = 0
        self._has_spoken = False

    def expect(self, calls: Sequence[Call], stored: Mapping[str, Reply]) -> None:
        for call in calls:
            if call.key not in self._wanted and call.key in stored:
                self._count(call, stored[call.key])
            self._wanted.add(call.key)

    def check(self, call: Call, reply: Reply) -> None:
        if reply.status is Status.UNSCORED:
            self.failed[call.key] = reply.text
            if len(self.failed) > min(len(self._wanted) / 2, self._answered + _FAILURES_BEYOND_ANSWERS):
                raise VeilcheckError(
                    f"llms.{self._name}: {len(self.failed):,} of {len(self._wanted):,} calls failed, though the server "
                    f"answers a harmless prompt. At the last, it {reply.text}. Look in its log, or choose another "
                    "model. Every answer so far is kept."
                )
            return
        self._count(call, reply)
        if self._all_thought >= _ALL_THOUGHT and not self._has_spoken:
            raise VeilcheckError(
                f"llms.{self._name} used up its {call.answer_limit:,} tokens {self._all_thought} times before it said "
                f"a word, as a model that reasons does. Set llms.{self._name}.max_tokens to several thousand, or "
                "switch its reasoning off."
            )

    def warn(self, calls: Sequence[Call], items: Mapping[str, str]) -> None:
        if not (keys := [call.key for call in calls if call.key in self.failed]):
            return
        for key in keys:
            _log.info("%s failed on %r: it %s.", self._name, items[key], self.failed[key])
        how = f"At the first, the server {self.failed[keys[0]]}.{which([items[key] for key in keys])}"
        _log.warning("%s (%s): %d of %d calls failed. %s", self._name, self._scope, len(keys), len(calls), how)

    def _count(self, call: Call, reply: Reply) -> None:
        self._answered += 1
        if is_all_thought(reply, call):
            self._all_thought += 1
        elif reply.text or reply.tool_calls:
            self._has_spoken = True
