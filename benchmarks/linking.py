"""The `linking` group on a corpus of the Yelp corpus's size: its job's peak memory, and its time against CMP's.

    OMP_NUM_THREADS=1 python benchmarks/linking.py MAILS.jsonl GLOVE.txt.gz

Each document is two mails, about as long as a Yelp review; mails recur, so few fragments can be linked. CMP's time
grows in step with the tokens, so it is timed on a fiftieth of them and scaled. The texts to link are those of
`--mechanism`, since CMP takes long to make them.
"""

import argparse
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd

from veilcheck import Sanitizer
from veilcheck.base.tables import read_table, write_table
from veilcheck.base.tokens import tokenize
from veilcheck.sanitize.stage import sanitize_corpus
from veilcheck.score.corpus.stage import score_cell
from veilcheck.score.settings import ScoreSettings

AS_IN_A_STUDY = {"cap_short_texts": False, "allow_obscenities": True}


def prepare(folder, arguments):
    """Write the corpus and its protected texts. Returns the tokens, and the seconds that CMP takes for as many."""
    mails = pd.read_json(arguments.corpus, lines=True)["text"].to_numpy()
    pairs = np.random.default_rng(0).integers(len(mails), size=(arguments.documents, 2))
    corpus = pd.DataFrame({"text": ["\n".join(pair) for pair in mails[pairs]]})
    corpus = corpus.assign(id=corpus.index.astype(str), author=None, label=None, split="test")
    corpus["tokens"] = corpus["text"].map(tokenize)
    sanitizer = Sanitizer(arguments.mechanism, arguments.epsilon, vectors=arguments.vectors, seed=0, **AS_IN_A_STUDY)
    write_table(corpus, folder / "corpus.parquet", {})
    write_table(sanitize_corpus(sanitizer, corpus)[0], folder / "sanitized.parquet", {})

    cmp, lengths = Sanitizer("cmp", 10, vectors=arguments.vectors, seed=0), corpus["tokens"].map(len)
    cmp.sanitize(["A first text loads what the search needs."])
    start = time.process_time()
    sanitize_corpus(cmp, corpus[::50])
    return lengths.sum(), (time.process_time() - start) * lengths.sum() / lengths[::50].sum()


def link(folder, arguments):
    """What a cell's job does, from reading its files on."""
    start = time.process_time()
    scores = score_cell(
        ScoreSettings(metrics=["linking"]).groups["linking"],
        read_table(folder / "corpus.parquet"),
        read_table(folder / "sanitized.parquet"),
        {},
        cache=folder,
        seed=0,
        sanitizer=lambda: Sanitizer(
            arguments.mechanism, arguments.epsilon, vectors=arguments.vectors, seed=1, **AS_IN_A_STUDY
        ),
    )
    linked = scores[scores["metric"] == "linked_share"].groupby(["method", "attacker"], observed=True)["value"]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return time.process_time() - start, peak, linked.agg(["mean", "count"])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("vectors", type=Path)
    parser.add_argument("--documents", type=int, default=17_295)
    parser.add_argument("--mechanism", default="diffractor")
    parser.add_argument("--epsilon", type=float, default=0.1)
    arguments = parser.parse_args()
    # Each step gets a new process, so that the peak is that of linking alone.
    processes = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as folder, processes:
        tokens, cmp_seconds = processes.submit(prepare, Path(folder), arguments).result()
        seconds, peak, linked = processes.submit(link, Path(folder), arguments).result()
    print(f"{arguments.documents:,} documents, {tokens:,} tokens\n{linked}")
    print(f"Linking: {seconds:.0f} s of CPU, {seconds / cmp_seconds:.2f} × CMP's {cmp_seconds:.0f} s; {peak:.2f} GiB")


if __name__ == "__main__":
    main()
