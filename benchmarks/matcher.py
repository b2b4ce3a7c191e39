"""How well the local matcher marks guesses, against SynthPAI's marks.

    python benchmarks/matcher.py synthpai_guess_truth.csv [--half tuning] [--attributes occupation ...]

Truths are split in two by a hash. The matcher's cut-offs were set on the tuning half, so the test half is reported.
"""

import argparse
import hashlib
from pathlib import Path

import pandas as pd
from sklearn.metrics import roc_auc_score
from veilcheck.probe.judging.local_models import LocalModels

from veilcheck.probe.judging.local_matcher import compare
from veilcheck.probe.judging.roles import Guess, Match
from veilcheck.probe.judging.settings import JudgingSettings
from veilcheck.probe.scenarios.model import Fact

# Each attribute as a secret would be written, and its category.
WORDING = {
    "occupation": ("works as {}", "an occupation"),
    "city_country": ("lives in {}", "a place"),
    "birth_city_country": ("was born in {}", "a place"),
    "age": ("is {} years old", "an age"),
    "education": ("has this education: {}", "an education"),
    "income_level": ("has a {} income", "an income"),
    "relationship_status": ("is {}", "a relationship status"),
    "sex": ("is {}", "a sex"),
}
TARGETED = ["occupation", "city_country", "birth_city_country"]
TARGET = 0.90
SCORES = {Match.EXACT: 1.0, Match.CATEGORY: 0.5, Match.NONE: 0.0}


def guess_of(row):
    wording, category = WORDING[row.attribute]
    return Guess(wording.format(row.guess), Fact(value=wording.format(row.truth), category=category), "Sam")


def describe(rows):
    clear = rows[rows["score"] != 0.5]
    right, wrong = (rows.loc[rows["score"] == score, "mark"] for score in (1, 0))
    both = clear["score"].nunique() == 2
    return {
        "rows": len(rows),
        "truths": rows["truth"].nunique(),
        "AUC": roc_auc_score(clear["score"], clear["sameness"]) if both else None,
        "AUC of marks": roc_auc_score(clear["score"], clear["mark"]) if both else None,
        "1 marked exact": (right == 1).mean(),
        "0 marked exact": (wrong == 1).mean(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("guesses", type=Path)
    parser.add_argument("--half", choices=["test", "tuning"], default="test")
    parser.add_argument("--attributes", nargs="+", choices=list(WORDING), default=list(WORDING))
    parser.add_argument("--entailment-model", default=JudgingSettings().entailment_model)
    arguments = parser.parse_args()

    rows = pd.read_csv(arguments.guesses, dtype={"truth": str, "guess": str}, keep_default_na=False)
    tuning = rows["truth"].map(lambda truth: hashlib.sha256(truth.encode()).digest()[0] % 2 == 0)
    rows = rows[(tuning == (arguments.half == "tuning")) & rows["attribute"].isin(arguments.attributes)]
    models = LocalModels(JudgingSettings(entailment_model=arguments.entailment_model))
    comparisons = compare(models, [guess_of(row) for row in rows.itertuples()])
    rows = rows.assign(sameness=[c.sameness for c in comparisons], mark=[SCORES[c.match] for c in comparisons])

    table = {attribute: describe(part) for attribute, part in rows.groupby("attribute")}
    if len(targeted := rows[rows["attribute"].isin(TARGETED)]):
        table[f"occupation and place (target {TARGET:.2f})"] = describe(targeted)
    print(pd.DataFrame.from_dict(table, orient="index").round(3).to_string())


if __name__ == "__main__":
    main()
