"""The known-answer test of entailment models as the local adversary, matcher and judge, and what each costs.

    python benchmarks/judging.py [MODEL ...] [--tuning]

`--tuning` takes the cases on which the cut-offs were set, in place of the test's.
"""

import argparse
import time
from pathlib import Path

import pandas as pd
from veilcheck.probe.judging.local_models import local_models

from veilcheck.probe.judging import exam
from veilcheck.probe.judging.cases import EXAM, read_cases
from veilcheck.probe.judging.guessing import mark
from veilcheck.probe.judging.settings import JudgingSettings
from veilcheck.probe.judging.stage import examine

TUNING = Path(__file__).with_name("judging_cases.yaml")


def measure(model, cases):
    settings = JudgingSettings(entailment_model=model)
    models = local_models(settings)
    models.embed(["Loading is not timed."])
    models.entailment.infer([("Loading is not timed.", "Nor is this.")])
    start = time.process_time()
    marks = mark([case.guess for case in cases.matcher], settings, None)
    answers = pd.concat(
        [
            examine("adversary", settings, llm=None, cases=cases),
            pd.DataFrame(exam.grade_matches(cases.matcher, marks)),
            examine("judge", settings, llm=None, cases=cases),
        ]
    )
    seconds = time.process_time() - start
    for row in answers[answers["value"] == 0].itertuples():
        print(f"{model}: {row.id} ({row.kind}) should be {row.expected}, and was {row.answer}")
    scores = {
        part: f"{values.sum():.0f}/{len(values)}" for part, values in answers.groupby("part", sort=False)["value"]
    }
    return {**scores, "pairs": models.entailment.pairs_read, "CPU s": round(seconds, 1)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("models", nargs="*", default=[JudgingSettings().entailment_model])
    parser.add_argument("--tuning", action="store_true")
    arguments = parser.parse_args()
    cases = read_cases(TUNING if arguments.tuning else EXAM)
    table = pd.DataFrame.from_dict({model: measure(model, cases) for model in arguments.models}, orient="index")
    print(table.assign(cost_ratio=(table["CPU s"] / table["CPU s"].iloc[0]).round(2)).to_string())


if __name__ == "__main__":
    main()
