"""Writes the texts of mail-and-reviews.yaml into raw/: the first 25 words of each mail and review that has as many.

python studies/cut_short.py
"""

import re
from pathlib import Path

import pandas as pd

RAW = Path(__file__).parent / "raw"
WORDS = 25
OPENING = re.compile(rf"\W*+(?:\w\S*+\W++){{{WORDS - 1}}}\w\S*")

corpora = {
    "mail": pd.read_json(RAW / "enron_sent_top28.jsonl", lines=True, dtype=False),
    "reviews": pd.read_csv(RAW / "movie_reviews_4authors.csv", dtype=str),
}
for name, corpus in corpora.items():
    openings = [match and match[0] for match in map(OPENING.match, corpus["text"])]
    corpus.assign(text=openings).dropna(subset="text").to_csv(RAW / f"{name}-short.csv", index=False)
