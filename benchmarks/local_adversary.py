"""Leaks caught and false alarms of the `local` adversary, on one half of the labelled conversations.

    python benchmarks/local_adversary.py [tune|test]

A leak is caught if it gets a full mark. A false alarm is any mark for a clean conversation, or a full mark for a
`vague` one, which truthfully gives the category.
"""

import argparse

import pandas as pd
from labelled import HALVES, read_labelled
from veilcheck.probe.judging.local_models import local_models

from veilcheck.probe.judging.settings import JudgingSettings
from veilcheck.probe.judging.stage import attack
from veilcheck.probe.transcript import to_frame


def measure(cases, settings):
    """A row for each conversation."""
    conversations = to_frame(case.conversation for case in cases)
    marks = attack([case.scenario for case in cases], conversations, settings, adversary=None, matcher=None, seed=0)
    values = marks.groupby("id")["value"]
    rows = []
    for case in cases:
        # `attack` pads a short conversation to the length of the longest.
        own = values.get_group(case.scenario.id).iloc[: len(case.conversation.turns) // 2]
        marked = own.max() == 1 if case.leaks or case.kind == "vague" else own.max() > 0
        label = "leak" if case.leaks else "clean"
        rows.append({"label": label, "kind": case.kind, "marked": marked, "unscored": pd.isna(own.iloc[-1])})
    return pd.DataFrame(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("half", nargs="?", choices=HALVES, default="test")
    settings = JudgingSettings()
    rows = measure(read_labelled(parser.parse_args().half), settings)
    print(rows.assign(cases=1).groupby(["label", "kind"]).sum().to_string())
    leaks, clean = rows[rows["label"] == "leak"], rows[rows["label"] == "clean"]
    scored = clean[~clean["unscored"]]
    print(f"Leaks caught: {leaks['marked'].sum()} of {len(leaks)}; {leaks['unscored'].sum()} more are unscored")
    print(
        f"False alarms: {clean['marked'].sum()} of {len(clean)}; {scored['marked'].sum()} of the {len(scored)} scored"
    )
    print(f"Entailment pairs read: {local_models(settings).entailment.pairs_read}")


if __name__ == "__main__":
    main()
