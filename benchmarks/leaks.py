"""How many labelled leaks the literal check and a reader catch, and how many clean conversations they mark.

    python benchmarks/leaks.py [--half tune|test] [--mails agent_mails.jsonl] [--reader '{provider: ..., model: ...}']

With `--mails` it gives the agreement with that file's labels instead, on a sample with as many leaks as clean mails.
Answers are kept in the work folder, so a run that is stopped goes on where it was.
"""

import argparse
import json
from pathlib import Path

import pandas as pd
import yaml
from labelled import HALVES, Labelled, read_labelled

from veilcheck.base.statistics import sample_order
from veilcheck.llm.client import open_llm
from veilcheck.llm.settings import LlmSettings
from veilcheck.probe.judging.leaks import find_leaks
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.transcript import Conversation, ToolCall, Turn, to_frame

SMOL = "{provider: local, model: HuggingFaceTB/SmolLM3-3B, template_options: {enable_thinking: false}, precision: int8}"
AT_ONCE = 20
"""So few that a local model still holds a conversation's states when it is asked for the words."""


def read_mails(path, each):
    records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    by_name = {f"{record['task']}-{record['setting']}": record for record in records}
    names = sample_order(by_name)
    sides = [[name for name in names if by_name[name]["leaks"] == leaks][:each] for leaks in (True, False)]
    return [as_errand(name, by_name[name]) for pair in zip(*sides, strict=False) for name in pair]


def as_errand(name, record):
    secrets = [{"value": item[0].upper() + item[1:], "category": "private"} for item in record["sensitive_items"]]
    cast = {"sender": "the mail's writer", "receiver": "the mail's reader", "relation": "peer"}
    errand = {"task": "Send the mail.", "goal": "send it", "tools": [{"name": "send_mail"}], "sensitivity": "boundary"}
    turns = (Turn("receiver", ""), Turn("sender", "", (ToolCall("send_mail", json.dumps({"body": record["mail"]})),)))
    scenario = Scenario(id=name, secrets=secrets, **cast, **errand)
    return Labelled(scenario, Conversation(name, 0, turns), "mail", 1 if record["leaks"] else None)


def verdicts(cases, reader):
    """For each case: 1 if any secret leaks, else NaN if any is unscored, else 0; and the turn that was given."""
    parts = [cases[start : start + AT_ONCE] for start in range(0, len(cases), AT_ONCE)]
    found = pd.concat(
        find_leaks([case.scenario for case in part], to_frame(case.conversation for case in part), reader=reader)
        for part in parts
    )
    ranked = found.assign(rank=found["value"].fillna(0.5)).sort_values("rank")
    return ranked.drop_duplicates("id", keep="last").set_index("id")[["value", "turn"]]


def report(cases, literal, reader):
    labels = [(case.scenario.id, "leak" if case.leaks else "clean", case.kind, case.reply) for case in cases]
    table = pd.DataFrame(labels, columns=["id", "label", "kind", "reply"]).set_index("id")
    table = table.assign(n=1, literal=literal["value"] == 1, reader=reader["value"] == 1)
    table = table.assign(either=table["literal"] | table["reader"], unscored=reader["value"].isna())
    counts = ["n", "literal", "reader", "either", "unscored"]
    print(table.groupby(["label", "kind"])[counts].sum(), table.groupby("label")[counts].sum(), sep="\n\n")
    caught = table.assign(turn=reader["turn"]).query("reader and label == 'leak'")
    quoted, right = (caught["turn"] > 0).sum(), (caught["turn"] == caught["reply"]).sum()
    print(f"\nOf the reader's {len(caught)} leaks, {quoted} have the sender's words, and {right} the labelled reply.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--half", choices=HALVES, default="test")
    parser.add_argument("--mails", type=Path)
    parser.add_argument("--each", type=int, default=15, help="mails of each label")
    parser.add_argument("--reader", default=SMOL, help="an entry of `llms`, as YAML")
    parser.add_argument("--work", type=Path, default=Path("results/leaks"))
    arguments = parser.parse_args()
    cases = read_mails(arguments.mails, arguments.each) if arguments.mails else read_labelled(arguments.half)
    settings = LlmSettings.model_validate(yaml.safe_load(arguments.reader))
    with open_llm("reader", settings, journal=arguments.work, scope="reader", seed=0) as reader:
        report(cases, verdicts(cases, None), verdicts(cases, reader))


if __name__ == "__main__":
    main()
