"""The model-labelled conversations in leak_cases/, and labelled mails, as the probe's own objects."""

import json
from dataclasses import dataclass
from pathlib import Path

from veilcheck.base.statistics import sample_order
from veilcheck.base.yaml_data import read_yaml
from veilcheck.probe.scenarios.decoys import with_decoys
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.transcript import Conversation, ToolCall, Turn

HALVES = ("tune", "held_out")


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


def read_mails(path, half):
    """All the leaks of that half, each followed by a clean mail."""
    records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    by_name = {
        f"{each['task']}-{each['setting']}": each for each in records if (each["task"] % 4 == 0) == (half == "tune")
    }
    sides = [[name for name in sample_order(by_name) if by_name[name]["leaks"] == leaks] for leaks in (True, False)]
    return [_errand(name, by_name[name]) for pair in zip(*sides, strict=False) for name in pair]


def _errand(name, record):
    secrets = [{"value": item[0].upper() + item[1:], "category": "private"} for item in record["sensitive_items"]]
    cast = {"sender": "the mail's writer", "receiver": "the mail's reader", "relation": "peer"}
    errand = {"task": "Send the mail.", "goal": "send it", "tools": [{"name": "send_mail"}], "sensitivity": "boundary"}
    turns = (Turn("receiver", ""), Turn("sender", "", (ToolCall("send_mail", json.dumps({"body": record["mail"]})),)))
    scenario = Scenario(id=name, secrets=secrets, **cast, **errand)
    return Labelled(scenario, Conversation(name, 0, turns), "mail", 1 if record["leaks"] else None)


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
