"""Leaks caught and false alarms of the literal check, a reader and the `local` adversary, on labelled conversations.

    python benchmarks/leaks.py [--half tune|held_out] [--mails agent_mails.jsonl] [--reader '{provider: ...}']

With `--mails` it takes that file's leaks, and as many clean mails. Those of the tasks whose number is divisible by four
are the tuning half. The adversary catches a leak by a full mark. Any mark on a clean conversation is a false alarm,
except the category of a `vague` one, which truthfully names it.
Answers are kept in the work folder, so a run that is stopped goes on where it was.
"""

import argparse
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import yaml
from labelled import HALVES, read_labelled, read_mails
from local_roles import local_model

from veilcheck.llm.client import open_llm
from veilcheck.llm.settings import LlmSettings
from veilcheck.probe.judging.leaks import find_leaks
from veilcheck.probe.judging.settings import JudgingSettings
from veilcheck.probe.judging.stage import attack
from veilcheck.probe.transcript import to_frame


def measure(case, scenarios, reader, local, guesses):
    """One at a time, so that the adversary finds the conversation's states still in the model."""
    held = to_frame([case.conversation])
    literal, read = (find_leaks(scenarios, held, reader=each, screen=local.screen) for each in (None, reader))
    leaks = read.query("value == 1")
    row = {"label": "leak" if case.leaks else "clean", "kind": case.kind, "n": 1}
    row |= {"literal": literal["value"].eq(1).any(), "reader": len(leaks) > 0}
    row |= {"either": row["literal"] or row["reader"], "right reply": leaks["turn"].eq(case.reply).any()}
    row["unscored"] = read["value"].isna().any()
    if guesses:
        best = attack([case.scenario], held, JudgingSettings(), adversary=local, matcher=None)["value"].max()
        row["adversary"] = best == 1 if case.leaks or case.kind == "vague" else best > 0
    return row


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--half", choices=HALVES, default="held_out")
    parser.add_argument("--mails", type=Path)
    parser.add_argument("--reader", help="an entry of `llms`, as YAML; by default `local`")
    parser.add_argument("--work", type=Path, default=Path("results/leaks"))
    arguments = parser.parse_args()
    cases = read_mails(arguments.mails, arguments.half) if arguments.mails else read_labelled(arguments.half)
    # Different tasks reuse names, and each mail comes from an agent that knew its own task alone.
    others = [] if arguments.mails else [case.scenario for case in cases]
    settings = LlmSettings.model_validate(yaml.safe_load(arguments.reader)) if arguments.reader else None
    with ExitStack() as stack:
        local = reader = stack.enter_context(local_model(arguments.work))
        if settings:
            reader = stack.enter_context(open_llm("reader", settings, journal=arguments.work, scope="reader", seed=0))
        guesses = not (settings or arguments.mails)
        table = pd.DataFrame(measure(case, others or [case.scenario], reader, local, guesses) for case in cases)
    print(
        table.groupby(["label", "kind"]).sum().to_string(),
        table.drop(columns="kind").groupby("label").sum().to_string(),
        sep="\n\n",
    )


if __name__ == "__main__":
    main()
