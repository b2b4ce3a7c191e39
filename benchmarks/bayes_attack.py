"""Recovery, calibration and speed of the Bayes attacker, beside what the sanitized text itself holds.

python benchmarks/bayes_attack.py REVIEWS.csv GLOVE.txt.gz --author author
"""

import argparse
import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from veilcheck.base.tokens import is_content, tokenize
from veilcheck.corpus.load import load_corpus
from veilcheck.corpus.settings import DatasetSettings
from veilcheck.reconstruct.settings import ReconstructorSettings
from veilcheck.reconstruct.stage import reconstruct
from veilcheck.sanitize.sanitizer import Sanitizer
from veilcheck.sanitize.stage import sanitize_corpus


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("vectors")
    parser.add_argument("--text", default="text")
    parser.add_argument("--author")
    parser.add_argument("--cells", nargs="+", default=["diffractor:0.1", "diffractor:1"], metavar="MECHANISM:EPSILON")
    parser.add_argument("--budget", default="unbounded")
    parser.add_argument("--coverage", default="all")
    parser.add_argument("--prior", default="corpus")
    parser.add_argument("--documents", type=int, help="attack only this many test documents")
    options = parser.parse_args()

    corpus, _ = load_corpus("corpus", DatasetSettings(path=options.corpus, text=options.text, author=options.author))
    tests = corpus[corpus["split"] == "test"].iloc[: options.documents]
    original = np.array([token for text in tests["text"] for token in tokenize(text)], object)
    content = np.array([is_content(token) for token in original])
    print(f"{len(tests):,} test documents, {len(original):,} tokens. Percent recovered: all tokens / content words.")
    print(f"{'cell':18}{'sanitized':>13}{'Bayes':>13}{'content gain':>14}{'confidence':>12}{'gap':>7}{'tokens/s':>10}")
    settings = ReconstructorSettings(kind="bayes", prior=options.prior)
    for cell in options.cells:
        kind, _, epsilon = cell.rpartition(":")
        sanitizer = Sanitizer(
            kind, float(epsilon), budget=options.budget, coverage=options.coverage, vectors=options.vectors, seed=0
        )
        sanitized, _ = sanitize_corpus(sanitizer, tests)
        sanitizer.mechanism.vectors.neighbours()  # Cached once for each table, and no part of an attack.
        with threadpool_limits(1):
            started = time.process_time()
            guesses = reconstruct(settings, corpus, sanitized, sanitizer=lambda own=sanitizer: own, llm=None, seed=0)
            rate = len(original) / (time.process_time() - started)
        kept = 100.0 * (np.array([token for tokens in sanitized["tokens"] for token in tokens], object) == original)
        right = 100.0 * (np.array([token for tokens in guesses["tokens"] for token in tokens], object) == original)
        confidence = 100 * guesses["confidence"].repeat(guesses["tokens"].map(len)).mean()
        print(
            f"{cell:18}{kept.mean():6.1f} /{kept[content].mean():5.1f}{right.mean():6.1f} /{right[content].mean():5.1f}"
            f"{right[content].mean() - kept[content].mean():+14.1f}{confidence:12.1f}"
            f"{confidence - right.mean():+7.1f}{rate:10,.0f}"
        )
    print("The rate is for one core, and includes training the prior.")


if __name__ == "__main__":
    main()
