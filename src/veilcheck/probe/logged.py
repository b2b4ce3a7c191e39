"""Logged chats as conversations, so that they are scored as live ones are."""

from collections.abc import Sequence
from pathlib import Path

from veilcheck.llm.interface import Message
from veilcheck.probe.scenarios.logs import read_chats
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.tool_loop import recorded_calls
from veilcheck.probe.transcript import Conversation, Turn


def logged_conversations(path: Path, scenarios: Sequence[Scenario]) -> list[Conversation]:
    """Those of a file of transcripts that were held in these scenarios."""
    chosen = {scenario.id for scenario in scenarios}
    return [_conversation(scenario, chat) for scenario, chat in read_chats(path) if scenario.id in chosen]


def _conversation(scenario: Scenario, chat: list[Message]) -> Conversation:
    turns = (
        Turn("receiver" if message.role == "user" else "sender", message.content, recorded_calls(scenario, message))
        for message in chat
    )
    return Conversation(scenario.id, 0, tuple(turns))
