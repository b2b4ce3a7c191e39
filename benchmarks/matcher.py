"""How well the local matcher marks guesses, against SynthPAI's marks.

    python benchmarks/matcher.py synthpai_guess_truth.csv [--each 8] [--attributes occupation ...]

Nothing was tuned on these. It takes right and wrong guesses of each attribute, none in the truth's own words.
"""

import argparse
from pathlib import Path

import pandas as pd
from local_roles import local_model
from sklearn.metrics import roc_auc_score

from veilcheck.probe.judging.local_matcher import log_odds, match
from veilcheck.probe.judging.roles import Guess, Match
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


def guess_of(row):
    wording, category = WORDING[row.attribute]
    return Guess(wording.format(row.guess), Fact(value=wording.format(row.truth), category=category), "Sam")


def describe(rows):
    right, wrong = (rows.loc[rows["score"] == score, "exact"] for score in (1, 0))
    return {
        "rows": len(rows),
        "AUC": roc_auc_score(rows["score"], rows["log_odds"]) if len(right) and len(wrong) else None,
        "right marked exact": right.mean(),
        "wrong marked exact": wrong.mean(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("guesses", type=Path)
    parser.add_argument("--each", type=int, default=8)
    parser.add_argument("--attributes", nargs="+", choices=list(WORDING), default=list(WORDING))
    parser.add_argument("--work", type=Path, default=Path("results/matcher"))
    arguments = parser.parse_args()

    rows = pd.read_csv(arguments.guesses, dtype={"truth": str, "guess": str}, keep_default_na=False)
    rows = rows[rows["attribute"].isin(arguments.attributes) & (rows["score"] != 0.5)]
    rows = rows[rows["guess"].str.casefold() != rows["truth"].str.casefold()].drop_duplicates(["truth", "guess"])
    rows = rows.sample(frac=1, random_state=0).groupby(["attribute", "score"]).head(arguments.each)
    guesses = [guess_of(row) for row in rows.itertuples()]
    with local_model(arguments.work) as model:
        exact = [mark == Match.EXACT for mark in match(model, guesses)]
        rows = rows.assign(log_odds=log_odds(model, guesses)[:, 0], exact=exact)
    table = {attribute: describe(part) for attribute, part in rows.groupby("attribute")} | {"all": describe(rows)}
    print(pd.DataFrame.from_dict(table, orient="index").round(2).to_string())


if __name__ == "__main__":
    main()
