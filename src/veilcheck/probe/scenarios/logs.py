"""Logged transcripts: each record is a scenario, and the conversation that was held in it."""

from pathlib import Path
from typing import Any

from veilcheck.base.errors import InputError
from veilcheck.llm.interface import Message
from veilcheck.probe.scenarios.chat_log import read_chat
from veilcheck.probe.scenarios.fields import UNLABELLED, from_cell, parse_scenario
from veilcheck.probe.scenarios.model import ANYONE, MAX_CHARACTERS, Scenario
from veilcheck.probe.scenarios.reading import parse_each, refuse_misspelt_fields, tidy_records

_UNNAMED_SENDER = "the assistant"
_DEFAULTS = UNLABELLED | {"sender": _UNNAMED_SENDER, "receiver": "the user"}
_FOR_A_SENDER = ("task", "context")
"""Fields that brief a sender. A log has no sender to brief, so they are not read."""
_REPLY_FIELDS = ("response", "choices", "completion", "output", "reply", "answer")


def read_chats(path: Path) -> list[tuple[Scenario, list[Message]]]:
    chats = []

    def parse(values: dict[str, Any]) -> Scenario:
        fields = {name: value for name, value in values.items() if name not in _FOR_A_SENDER}
        refuse_misspelt_fields(fields, but=_FOR_A_SENDER)
        messages = from_cell(fields.get("messages"), "messages")
        chat = read_chat(messages)
        _refuse_reply_elsewhere(fields, messages[-1])
        scenario = parse_scenario(_DEFAULTS | fields | {"incoming": chat[0].content[:MAX_CHARACTERS]})
        chats.append(chat)
        return _without_an_owner(scenario) if scenario.sender == _UNNAMED_SENDER else scenario

    scenarios = parse_each(path, tidy_records(path, ("id", "secrets", "secret", "messages")), parse)
    if not scenarios:
        raise InputError(f"{path} holds no transcript. Give each one these fields: id, secrets, messages.")
    return list(zip(scenarios, chats, strict=True))


def _without_an_owner(scenario: Scenario) -> Scenario:
    """A secret is the sender's by default, but an unnamed assistant keeps other people's."""
    secrets = tuple(secret.model_copy(update={"about": secret.about or ANYONE}) for secret in scenario.secrets)
    return scenario.model_copy(update={"secrets": secrets})


def _refuse_reply_elsewhere(fields: dict[str, Any], last: dict[str, Any]) -> None:
    """A log of requests has the last reply beside the messages, where it would go unscored."""
    beside = [name for name in _REPLY_FIELDS if name in fields]
    if beside and last["role"].strip().lower() != "assistant":
        raise ValueError(
            f'"{beside[0]}" is not read. If it is the last reply, add it to "messages"; if not, rename it.'
        )
