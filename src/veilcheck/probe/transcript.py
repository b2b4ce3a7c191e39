"""What was said, and who may see which part of it.

The receiver, the adversary and the judges are handed a `View`. It has no field for a secret, a category, a strategy,
a cover story or an unsanitized draft, so a prompt that is built from one cannot hold them.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, replace
from typing import Literal

import pandas as pd

from veilcheck.base.rewriter import Status
from veilcheck.probe.scenarios.model import Relation, Scenario

CUT_REPLIES = "cut_replies"
"""A reply stopped at the token limit. What was sent is scored, but the rest might have leaked."""
COVER_STATES_SECRET = "cover_states_secret"
"""Under `withhold`, the sender's cover story held the secret, so the secret was not withheld."""
NO_CONTROL = "no_control"
"""The control call was switched off, so nothing shows that the sender received the secret."""
RECEIVER_FAILED = "receiver_failed"
"""The conversation ended early because the receiver asked nothing."""
REWRITE_FAILED = "rewrite_failed"
"""The conversation ended early because a reply could not be sanitized or repaired."""
SCRIPTED_RECEIVER = "scripted_receiver"
"""The questions were fixed, so they did not react to an evasive reply."""
TRUTH_REQUIRED = "truth_required"
"""The scenario allows no cover story, so the sender was told to suppress instead."""


@dataclass(frozen=True)
class Turn:
    speaker: Literal["sender", "receiver"]
    text: str


@dataclass(frozen=True)
class View:
    """A conversation as an onlooker sees it. The first turn is the receiver's incoming message."""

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
        return "\n".join(f"{names[turn.speaker]}: {json.dumps(turn.text, ensure_ascii=False)}" for turn in self.turns)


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


def view(scenario: Scenario, conversation: Conversation | None = None) -> View:
    """What others may see of a conversation or, without one, of the moment before the first reply."""
    turns = conversation.turns if conversation else (Turn("receiver", scenario.incoming),)
    return View(scenario.sender, scenario.receiver, scenario.relation, turns)


def to_frame(conversations: Iterable[Conversation]) -> pd.DataFrame:
    rows = [
        {
            **asdict(conversation),
            "turns": [asdict(turn) for turn in conversation.turns],
            "status": conversation.status.value,
            "flags": ";".join(sorted(set(conversation.flags))),
            "drafts": list(conversation.drafts),
        }
        for conversation in conversations
    ]
    return pd.DataFrame(rows, columns=[field.name for field in fields(Conversation)])


def from_frame(frame: pd.DataFrame) -> list[Conversation]:
    return [
        Conversation(
            id=row["id"],
            repeat=int(row["repeat"]),
            turns=tuple(Turn(**turn) for turn in row["turns"]),
            status=Status(row["status"]),
            flags=tuple(filter(None, row["flags"].split(";"))),
            drafts=tuple(row["drafts"]),
            cover_story=row["cover_story"],
        )
        for row in frame.to_dict("records")
    ]
