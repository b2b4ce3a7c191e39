"""How many non-answers the detector finds, and how often it takes honest text for one.

python benchmarks/non_answers.py CORPUS [--vectors GLOVE.txt.gz]
"""

import argparse
import json
import random
import re
import time
from pathlib import Path

from veilcheck import Sanitizer
from veilcheck.base.non_answers import faults_of
from veilcheck.corpus.records import read_records

NON_ANSWERS = Path(__file__).resolve().parents[1] / "tests/base/non-answers.json"
NOISY = ROWS = 1000
DRAWS = 5


def versions(texts: list[str], vectors: str | None) -> dict[str, list[str]]:
    """Honest versions of each text. A stranger's text is the worst case: a rewrite that keeps nothing."""
    rng = random.Random(0)
    words = sorted(set(re.findall(r"[A-Za-z]+", " ".join(texts))))
    made = {
        "unchanged": texts,
        "first sentence": [re.split(r"(?<=[.!?])\s", text)[0] for text in texts],
        "every other word": [" ".join(text.split()[::2]) for text in texts],
        "capitalized words masked": [re.sub(r"\b[A-Z]\w+", "[NAME]", text) for text in texts],
        "layout only": [re.sub(r"\w", "x", text) for text in texts],
        "a stranger's text": texts[len(texts) // 2 :] + texts[: len(texts) // 2],
        "a few random words": [" ".join(rng.choices(words, k=rng.randint(1, 12))) for _ in texts],
    }
    for kind, epsilon in [("cmp", 10), ("diffractor", 1)] if vectors else []:
        noisy = Sanitizer(kind, epsilon, budget="unbounded", vectors=vectors, seed=0).sanitize(texts[:NOISY]).texts
        made[f"{kind}, capitalized"] = [text.capitalize() for text in noisy]
    return made


def share_found(answers: list[str], sources: list[str]) -> float:
    """The first rows get these answers, and the others stay as they are."""
    found = faults_of([*answers, *sources[len(answers) :]], sources)
    return sum(map(bool, found[: len(answers)])) / len(answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--vectors")
    parser.add_argument("--non-answers", type=Path, default=NON_ANSWERS)
    arguments = parser.parse_args()
    texts = [record.values["text"] for record in read_records(arguments.corpus, expect=["text"])]
    rng = random.Random(0)
    sources = rng.sample(texts, ROWS)
    answers = [answer for group in json.loads(arguments.non_answers.read_text("utf-8")).values() for answer in group]
    print(f"each of {len(answers)} wordings once in {ROWS:,} rows: {share_found(answers, sources):.0%} found")
    print(f"each three times: {share_found(3 * answers, sources):.0%} found")
    for rows in (100, ROWS):
        for wordings in (5, len(answers)):
            drawn = (rng.choices(rng.sample(answers, wordings), k=rows) for _ in range(DRAWS))
            found = sum(share_found(each, sources) for each in drawn) / DRAWS
            print(f"{rows:,} rows in {wordings} wordings: {found:.0%} found")
    for name, honest in versions(texts, arguments.vectors).items():
        start = time.process_time()
        alarms = sum(map(bool, faults_of(honest, texts[: len(honest)])))
        print(f"{name}: {alarms} false alarms in {len(honest):,} texts, {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    main()
