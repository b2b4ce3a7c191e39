"""How many non-answers the detector finds, and how often it takes honest text for one.

python benchmarks/non_answers.py CORPUS [--vectors GLOVE.txt.gz]
"""

import argparse
import json
import re
import time
from pathlib import Path

from veilcheck import Sanitizer
from veilcheck.base.non_answers import fault_of, faults_of
from veilcheck.corpus.records import read_records

NON_ANSWERS = Path(__file__).resolve().parents[1] / "tests/base/non-answers.json"
NOISY = 1000


def versions(texts: list[str], vectors: str | None) -> dict[str, list[str]]:
    """Honest versions of each text. A stranger's text is the worst case: a rewrite that keeps nothing."""
    made = {
        "unchanged": texts,
        "first sentence": [re.split(r"(?<=[.!?])\s", text)[0] for text in texts],
        "every other word": [" ".join(text.split()[::2]) for text in texts],
        "capitalized words masked": [re.sub(r"\b[A-Z]\w+", "[NAME]", text) for text in texts],
        "layout only": [re.sub(r"\w", "x", text) for text in texts],
        "a stranger's text": texts[len(texts) // 2 :] + texts[: len(texts) // 2],
    }
    for kind, epsilon in [("cmp", 10), ("diffractor", 1)] if vectors else []:
        noisy = Sanitizer(kind, epsilon, budget="unbounded", vectors=vectors, seed=0).sanitize(texts[:NOISY]).texts
        made[f"{kind}, capitalized"] = [text.capitalize() for text in noisy]  # As written, it is never suspected.
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--vectors")
    parser.add_argument("--non-answers", type=Path, default=NON_ANSWERS)
    arguments = parser.parse_args()
    texts = [record.values["text"] for record in read_records(arguments.corpus, expect=["text"])]
    sources = texts[:: 1 + len(texts) // 50]
    for name, answers in json.loads(arguments.non_answers.read_text("utf-8")).items():
        found = [fault_of(answer, [source]) is not None for answer in answers for source in sources]
        print(f"{name}: {sum(found) / len(found):.1%} found, of {len(answers)} beside {len(sources)} originals each")
    for name, honest in versions(texts, arguments.vectors).items():
        start = time.process_time()
        alarms = sum(fault is not None for fault in faults_of(honest, texts[: len(honest)]))
        print(f"{name}: {alarms} false alarms in {len(honest):,} texts, {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    main()
