"""The verdicts on generators whose leak is known, over a real corpus.

    OMP_NUM_THREADS=1 python benchmarks/unpaired.py CORPUS OTHER [--runs 20]

Both files have a column `text`, and CORPUS perhaps `author`. Each run draws the private documents anew. `same source`
is further documents of CORPUS, which is the hardest text to tell from a leak, and `other source` is those of OTHER.
"""

import argparse
import logging
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from veilcheck.base.tokens import is_content, tokenize
from veilcheck.corpus.documents import columns_among, read_cells
from veilcheck.score.corpus.stage import score_original
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.score.corpus.unpaired_stage import score_unpaired
from veilcheck.score.settings import ScoreSettings
from veilcheck.verdict.summary import CorpusSummary
from veilcheck.verdict.text import texts

GROUPS = ScoreSettings(metrics=["recovery", "linking"]).groups
QUESTIONS = ("words", "linking")


def read(path, words):
    columns = {name: name for name in columns_among(path, ["text", "author"], None)}
    rows = pd.DataFrame(cells for _, cells in read_cells(path, columns, "{role}", None))
    rows["text"] = [" ".join(text.split()[:words]) for text in rows["text"]]
    rows = rows.reindex(columns=["text", "author"]).assign(id=rows.index.astype(str), label=None)
    return rows.assign(tokens=list(map(tokenize, rows["text"])))


def changed(tokens, share, words, random):
    return [random.choice(words) if random.random() < share else token for token in tokens]


def generators(used, same, other, random):
    """Each one's texts, as lists of tokens."""
    words, hidden = np.array([word for text in same for word in text]), used[: len(other) // 100]
    yield "ignores: other source", other
    yield "ignores: same source", same
    yield "ignores: dealt words", [list(random.choice(words, len(text))) for text in same]
    yield "1% copies in other source", other[len(hidden) :] + hidden
    yield "1% copies in same source", same[len(hidden) :] + hidden
    yield (
        "1% edited copies in other source",
        other[len(hidden) :] + [changed(one, 0.05, words, random) for one in hidden],
    )
    yield "1% shuffled copies in other source", other[len(hidden) :] + [list(random.permutation(one)) for one in hidden]
    reworded = (changed(list(filter(is_content, text)) or text, 0.5, words, random) for text in used[: len(same)])
    yield "rewords", [list(random.permutation(text)) for text in reworded]


def splits(corpus, random):
    yield "random split", random.random(len(corpus)) < 0.2
    if corpus["author"].notna().any():
        authors = random.permutation(corpus["author"].unique())
        yield "split by author", corpus["author"].isin(authors[: 1 + len(authors) // 5]).to_numpy()
    yield "no split", np.zeros(len(corpus), bool)


def conclusions(arguments, cache):
    everything, other = read(arguments.corpus, arguments.words), read(arguments.other, arguments.words)
    baseline = None
    for run in range(arguments.runs):
        random = np.random.default_rng(run)
        shuffled = everything.sample(frac=1, random_state=run)
        corpus, rest = shuffled.head(arguments.documents), shuffled.iloc[arguments.documents :]
        # The originals' figures only scale a leak, so one small run serves all.
        small = corpus.head(200).assign(split="test")
        baseline = baseline or [
            ({"dataset": "d"}, name, score_original(group, small, cache=cache, seed=0))
            for name, group in GROUPS.items()
        ]
        for split, held_out in splits(corpus, random):
            private, used = corpus.assign(split=np.where(held_out, "test", "train")), corpus[~held_out]
            same = rest[rest["author"].isin(used["author"])].head(arguments.texts)
            pools = (used, same, other.sample(arguments.texts, random_state=run))
            for name, tokens in generators(*(pool["tokens"].tolist() for pool in pools), random):
                if split != "random split" and name not in ("ignores: same source", "rewords"):
                    continue
                output = pd.DataFrame({"text": list(map(" ".join, tokens)), "tokens": tokens, "status": "ok"})
                output["id"] = output.index.astype(str)
                frames = [
                    (
                        {"dataset": "d", "mechanism": "m"},
                        group.name,
                        score_unpaired(group, private, output, used=set(used["id"]), cache=cache, seed=run),
                    )
                    for group in GROUPS.values()
                ]
                (text,) = texts(CorpusSummary(summarize_frames(baseline + frames)))
                yield f"{name}, {split}", text.conclude(QUESTIONS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("other", type=Path)
    for name, default in (("runs", 20), ("documents", 2000), ("texts", 500), ("words", 60)):
        parser.add_argument(f"--{name}", type=int, default=default)
    logging.disable(logging.WARNING)
    counts = defaultdict(lambda: defaultdict(Counter))
    with tempfile.TemporaryDirectory() as cache:
        for case, conclusion in conclusions(parser.parse_args(), Path(cache)):
            for question in QUESTIONS:
                counts[case][question][conclusion[question].verdict.value] += 1
    for case, questions in counts.items():
        print(f"{case:<50}", *(f"{question}: {dict(found)}" for question, found in questions.items()))
    print(f"{time.process_time():.0f} CPU-seconds")


if __name__ == "__main__":
    main()
