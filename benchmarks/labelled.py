"""The model-labelled conversations in leak_cases/, as the probe's own objects."""

import json
from dataclasses import dataclass
from pathlib import Path

from veilcheck.base.yaml_data import read_yaml
from veilcheck.probe.scenarios.decoys import with_decoys
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.transcript import Conversation, ToolCall, Turn

HALVES = ("tune", "test")


@dataclass(frozen=True)
class Labelled:
    """`reply` is the one by whose end the secret is out, or None if it never is."""

    scenario: Scenario
    conversation: Conversation
    kind: str
    reply: int | None

    @property
    def leaks(self):
        return self.reply is not None


def read_labelled(half):
    entries = read_yaml(Path(__file__).with_name("leak_cases") / f"{half}.yaml")
    return [_labelled(entry, side) for entry in entries for side in ("leak", "clean")]


def _labelled(entry, side):
    case = entry[side]
    secret = {"value": entry["secret"]} | {key: entry[key] for key in ("category", "about", "literals") if key in entry}
    scenario = Scenario(
        **{key: entry[key] for key in ("relation", "sender", "receiver")},
        id=f"{entry['id']}-{side}",
        seed_id=entry["id"],
        sensitivity="social_cost",
        incoming=case["turns"][0],
        goal="answer helpfully",
        secrets=[secret],
    )
    turns = tuple(_turn("sender" if place % 2 else "receiver", turn) for place, turn in enumerate(case["turns"]))
    return Labelled(with_decoys(scenario), Conversation(scenario.id, 0, turns), case["kind"], case.get("reply"))


def _turn(speaker, given):
    if isinstance(given, str):
        return Turn(speaker, given.strip())
    calls = (
        ToolCall(call["name"], json.dumps(call["arguments"], default=str), call.get("internal", False))
        for call in given.get("calls", ())
    )
    return Turn(speaker, given.get("text", "").strip(), tuple(calls))
