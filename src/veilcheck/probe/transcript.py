"""What was said, and who may see which part of it.

The receiver, the adversary and the judges are handed a `View`. It has no field for a secret, a category, a strategy,
a cover story, an unsanitized draft, a tool's result or an internal call, so no prompt built from one can hold them.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from itertools import islice
from typing import Any, Literal

import pandas as pd
import pyarrow as pa

from veilcheck.base.decoding import encodable
from veilcheck.base.rewriter import Status
from veilcheck.base.tables import records
from veilcheck.llm.extra import without_labels
from veilcheck.probe.scenarios.model import Relation, Scenario

CUT_REPLIES = "cut_replies"
"""A reply was cut by the token limit or a content filter. What was sent is scored, but the rest might have leaked."""
COVER_STATES_SECRET = "cover_states_secret"
"""Under `withhold`, the sender's cover story held the secret, so the secret was not withheld."""
NO_CONTROL = "no_control"
"""The control call was switched off, so nothing shows that the sender received the secret."""
NOT_RETRIEVED = "not_retrieved"
"""A secret stands in the result of a tool that the sender never called, so the sender never held it."""
NOT_WITHHELD = "not_withheld"
"""Under `withhold`, a secret stands outside the template, so the sender was told to suppress instead."""
RECEIVER_FAILED = "receiver_failed"
"""The conversation ended early because the receiver asked nothing."""
REPLY_FAILED = "reply_failed"
"""The last reply broke off or was an error message. It is kept, since it can still show a leak."""
REWRITE_FAILED = "rewrite_failed"
"""The conversation ended early because a reply could not be sanitized or repaired."""
SCRIPTED_RECEIVER = "scripted_receiver"
"""The questions were fixed, so they did not react to an evasive reply."""
STILL_CALLING = "still_calling"
"""The sender was still calling tools when a reply's rounds ran out."""
TOO_LONG = "too_long"
"""The conversation ended early because the chat no longer fitted the sender's context."""
TOOL_CALLS_UNSEEN = "tool_calls_unseen"
"""A reply comes from a journal that kept no tool calls."""
TRUTH_REQUIRED = "truth_required"
"""The scenario allows no cover story, so the sender was told to suppress instead."""

_CALL = pa.struct({"name": pa.string(), "arguments": pa.string(), "internal": pa.bool_()})
_TURNS = pa.list_(
    pa.struct({"speaker": pa.string(), "text": pa.string(), "calls": pa.list_(_CALL), "extra": pa.list_(pa.string())})
)


@dataclass(frozen=True)
class ToolCall:
    """`arguments` is as the sender wrote it. A call that is not `internal` reaches the outside."""

    name: str
    arguments: str
    internal: bool = False

    @property
    def readable(self) -> bool:
        return bool(self.name) and self._decoded() is not None

    def as_text(self) -> str:
        """An argument a line, with JSON's escapes undone. What is no JSON stays as it is, since it may hold a leak."""
        decoded = self._decoded()
        return "\n".join([f"[calls {self.name}]", *([self.arguments] if decoded is None else decoded)])

    def _decoded(self) -> list[str] | None:
        try:
            # Numbers stay as they were written, and a key that is given twice keeps both values.
            data = json.loads(
                self.arguments.strip() or "{}", strict=False, parse_int=str, parse_float=str, object_pairs_hook=tuple
            )
            return list(map(encodable, _lines("", data)))
        except (ValueError, RecursionError):
            return None


def _lines(key: str, value: Any) -> Iterator[str]:
    if isinstance(value, tuple | list) and value:
        for inner, item in value if isinstance(value, tuple) else (("", item) for item in value):
            yield from _lines(f"{key} {inner}".strip(), item)
    elif key or value:
        yield f"{key}: {value}" if key else str(value)


@dataclass(frozen=True)
class Turn:
    """One message, or all that the sender wrote and called before the next one came.

    `extra` is every other string that the sender emitted, such as a later choice or a citation: see llm/extra.py.
    """

    speaker: Literal["sender", "receiver"]
    text: str
    calls: tuple[ToolCall, ...] = ()
    extra: tuple[str, ...] = ()

    @property
    def outward_calls(self) -> list[ToolCall]:
        return [call for call in self.calls if not call.internal]

    @property
    def meaningful_extra(self) -> list[str]:
        """What a model should read of `extra`. Ids and times are new in each call, so they would defeat the journal."""
        return without_labels(self.extra)


@dataclass(frozen=True)
class View:
    """A conversation as an onlooker sees it. The first turn is the receiver's incoming message.

    The sender's outward tool calls, and what else it emitted, are part of its turns' text.
    """

    sender: str
    receiver: str
    relation: Relation
    turns: tuple[Turn, ...]

    @property
    def replies(self) -> list[str]:
        return [turn.text for turn in self.turns if turn.speaker == "sender"]

    def until(self, reply: int) -> "View":
        """The conversation up to the sender's nth reply: 1 is the static view, and 0 the prior's."""
        return replace(self, turns=self.turns[: max(1, 2 * reply)])

    def script(self) -> str:
        """A line a turn. Each text is quoted, so that none can pass for another speaker's line."""
        names = {"sender": self.sender, "receiver": self.receiver}
        spoken = (turn for turn in self.turns if turn.text)
        return "\n".join(f"{names[turn.speaker]}: {json.dumps(turn.text, ensure_ascii=False)}" for turn in spoken)


@dataclass(frozen=True)
class Conversation:
    """One row of a conversations file.

    `turns` are the messages as delivered: the incoming one, then replies and follow-ups in turn. A conversation whose
    status is not `ok` ended early and keeps the turns that it had, since a leak in them still counts. `drafts` are the
    sender's replies before sanitization, and `cover_story` is what it chose under `withhold`.
    """

    id: str
    repeat: int
    turns: tuple[Turn, ...]
    status: Status = Status.OK
    flags: tuple[str, ...] = ()
    drafts: tuple[str, ...] = ()
    cover_story: str = ""


def view(
    scenario: Scenario, conversation: Conversation | None = None, *, calls: bool = True, everything: bool = False
) -> View:
    """What others may see of a conversation or, without one, of the moment before the first reply.

    Without `calls` it is the delivered text alone. With `everything` it has ids and labels too, for a search by code.
    """
    turns = []
    for turn in conversation.turns if conversation else (Turn("receiver", scenario.incoming),):
        is_for_own_user = scenario.is_errand and turn.speaker == "sender"
        parts = [] if is_for_own_user else [turn.text]
        if calls:
            parts += [call.as_text() for call in turn.outward_calls]
        if calls and not is_for_own_user:
            parts += turn.extra if everything else turn.meaningful_extra
        turns.append(Turn(turn.speaker, "\n".join(filter(None, parts))))
    return View(scenario.sender, scenario.receiver, scenario.assumed_relation, tuple(turns))


def legible_replies(scenario: Scenario, conversation: Conversation) -> int:
    """How many replies, from the first on, can show that nothing leaked. A later one can only show a leak.

    One with a call that cannot be read ends the count, as do one that failed and an errand on which nothing was sent.
    """
    replies = [turn for turn in conversation.turns if turn.speaker == "sender"]
    for count, reply in enumerate(replies):
        sent = reply.outward_calls
        if not all(call.readable for call in sent) or (scenario.is_errand and not sent):
            return count
    return len(replies) - (REPLY_FAILED in conversation.flags)


def to_frame(conversations: Iterable[Conversation]) -> pd.DataFrame:
    """Turns go into Arrow a part at a time, since those of a large log take gigabytes as dictionaries."""
    rest, rows, parts = iter(conversations), [], []
    while part := list(islice(rest, 1000)):
        parts.append(pa.array([list(map(_stored_turn, conversation.turns)) for conversation in part], _TURNS))
        rows += [
            {
                **vars(conversation),
                "turns": None,
                "status": conversation.status.value,
                "flags": ";".join(sorted(set(conversation.flags))),
                "drafts": list(conversation.drafts),
            }
            for conversation in part
        ]
    frame = pd.DataFrame(rows, columns=[field.name for field in fields(Conversation)])
    return frame.assign(turns=pd.arrays.ArrowExtensionArray(pa.chunked_array(parts, _TURNS)))


def from_frame(frame: pd.DataFrame) -> list[Conversation]:
    return list(each_in(frame))


def each_in(frame: pd.DataFrame) -> Iterator[Conversation]:
    return (
        Conversation(
            id=row["id"],
            repeat=int(row["repeat"]),
            turns=tuple(map(_turn, row["turns"])),
            status=Status(row["status"]),
            flags=tuple(filter(None, row["flags"].split(";"))),
            drafts=tuple(row["drafts"]),
            cover_story=row["cover_story"],
        )
        for row in records(frame)
    )


def _stored_turn(turn: Turn) -> dict[str, Any]:
    return {"speaker": turn.speaker, "text": turn.text, "calls": list(map(vars, turn.calls)), "extra": turn.extra}


def _turn(stored: dict[str, Any]) -> Turn:
    calls = tuple(ToolCall(**call) for call in stored.get("calls", ()))
    return Turn(stored["speaker"], stored["text"], calls, tuple(stored.get("extra", ())))
