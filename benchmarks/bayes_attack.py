"""Recovery, calibration and speed of the Bayes attacker, beside what the sanitized text itself holds.

python benchmarks/bayes_attack.py REVIEWS.csv GLOVE.txt.gz --author author
python benchmarks/bayes_attack.py sotu minilm

It exits with 1 if Bayes loses tokens, loses over 2 points of content words, or marks with a precision under 85%.
"""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from veilcheck import Sanitizer, WordMechanism
from veilcheck.base.tokens import is_content, tokens_of
from veilcheck.corpus.load import load_corpus
from veilcheck.corpus.settings import DatasetSettings
from veilcheck.reconstruct.settings import ReconstructorSettings
from veilcheck.reconstruct.stage import reconstruct
from veilcheck.sanitize.stage import sanitize_corpus
from veilcheck.sanitize.word.uniform import Uniform

STRICT_AND_LENIENT = {
    "cmp": (10, 20),
    "mahalanobis": (10, 20),
    "vickrey": (10, 20),
    "santext": (1, 3),
    "santext_plus": (1, 3),
    "tem": (1, 3),
    "custext": (1, 8),
    "diffractor": (0.1, 1),
    "random": (1,),
}
CELLS = [f"{kind}:{epsilon}" for kind, epsilons in STRICT_AND_LENIENT.items() for epsilon in epsilons]


class Random(WordMechanism):
    """`random` with an ε that it ignores, since the attacker takes no baseline."""

    perturb = Uniform.perturb


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", help="a file, or sotu")
    parser.add_argument("vectors")
    parser.add_argument("--text")
    parser.add_argument("--author")
    parser.add_argument("--cells", nargs="+", default=CELLS, metavar="MECHANISM:EPSILON")
    parser.add_argument("--budget", default="unbounded")
    parser.add_argument("--coverage", default="all")
    parser.add_argument("--prior", default="corpus")
    parser.add_argument("--split", default="test", choices=["test", "train"], help="train is attacked in five folds")
    parser.add_argument("--documents", type=int, help="attack a sample of this many documents")
    return parser.parse_args()


def flat(lists, kind=object):
    return np.array([item for items in lists for item in items], kind)


def percent(hits):
    return 100 * hits.mean() if len(hits) else np.nan


def main():
    options = parse_options()
    source = {"preset": "sotu"} if options.corpus == "sotu" else {"path": Path(options.corpus)}
    corpus, _ = load_corpus("corpus", DatasetSettings(**source, text=options.text, author=options.author))
    corpus["tokens"] = tokens_of(corpus)
    targets = corpus[corpus["split"] == options.split]
    targets = targets.sample(min(options.documents or len(targets), len(targets)), random_state=0)
    original = flat(targets["tokens"])
    content = np.array([is_content(token) for token in original])
    print(f"{len(targets):,} documents, {len(original):,} tokens. Percent recovered: all tokens / content words.")
    print("Recall and precision are those of the content words that are marked as confident.")
    print(f"{'cell':18}    sanitized        Bayes  confidence  marked  recall  precision  tokens/s")
    settings, missed = ReconstructorSettings(kind="bayes", prior=options.prior), []
    for cell in options.cells:
        kind, _, epsilon = cell.rpartition(":")
        choices = {"budget": options.budget, "coverage": options.coverage, "vectors": options.vectors}
        choices |= {"cap_short_texts": False, "allow_obscenities": True}  # As in a study.
        sanitizer = Sanitizer(Random if kind == "random" else kind, float(epsilon), seed=0, **choices)
        sanitized, _ = sanitize_corpus(sanitizer, targets)
        sanitizer.mechanism.vectors.neighbours()  # Cached once for each table, and no part of an attack.
        with threadpool_limits(1):
            started = time.process_time()
            guesses = reconstruct(settings, corpus, sanitized, sanitizer=lambda own=sanitizer: own, llm=None, seed=0)
            rate = len(original) / (time.process_time() - started)
        guessed = flat(guesses["tokens"])
        kept, right = flat(sanitized["tokens"]) == original, guessed == original
        marked = flat(guesses["confident"], bool) & [is_content(token) for token in guessed]
        confidence = 100 * guesses["confidence"].repeat(guesses["tokens"].map(len)).mean()
        before, after = (np.array([percent(hits), percent(hits[content])]) for hits in (kept, right))
        recall, precision = percent((right & marked)[content]), percent(right[marked])
        print(
            f"{cell:18}{before[0]:6.1f} /{before[1]:5.1f}{after[0]:6.1f} /{after[1]:5.1f}"
            f"{confidence:12.1f}{marked.sum():8,}{recall:8.1f}{precision:11.1f}{rate:10,.0f}",
            flush=True,
        )
        if after[0] < before[0] or after[1] < before[1] - 2 or precision < 85:
            missed.append(cell)
    print("The rate is for one core, and includes training the prior.")
    sys.exit(f"Short of a target: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
