"""How often pure noise is called a leak, and how often 1% of copies among it is.

    OMP_NUM_THREADS=1 python benchmarks/verdicts.py

The originals are public passages, cut to one length. A tenth of them repeat another. The draws take turns among
`random`, SanText at a tiny ε, and words drawn from the originals themselves, which match them most often by chance.
"""

import argparse
import logging
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from veilcheck import Sanitizer
from veilcheck.base.tokens import join, tokenize
from veilcheck.corpus.public import public_texts
from veilcheck.sanitize.stage import sanitize_corpus
from veilcheck.score.corpus.stage import score_cell, score_original
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.score.settings import ScoreSettings
from veilcheck.verdict.summary import CorpusSummary
from veilcheck.verdict.text import texts

SETTINGS = ScoreSettings(metrics=["recovery", "linking"])
NOISES = ("random", "santext", "own words")
QUESTIONS = ("words", "linking")


def originals(count, length):
    tokens = [tokenize(text)[:length] for text in public_texts(count - count // 10)]
    tokens += [tokens[place] for place in np.random.default_rng(0).integers(count // 25, size=count // 10)]
    ids = list(map(str, range(count)))
    columns = {"id": ids, "text": list(map(join, tokens)), "tokens": tokens}
    return pd.DataFrame(columns).assign(author=None, label=None, split="test")


def noise(corpus, kind, seed):
    if kind != "own words":
        options = {"epsilon": 0.00001, "budget": "unbounded"} if kind == "santext" else {}
        return sanitize_corpus(Sanitizer(kind, seed=seed, **options), corpus)[0]
    words = np.array(corpus["tokens"].tolist())
    tokens = np.random.default_rng(seed).choice(words.ravel(), words.shape).tolist()
    return noise(corpus, "random", seed).assign(tokens=tokens, text=list(map(join, tokens)))


def with_copies(corpus, sanitized, seed):
    is_copy = np.random.default_rng(seed).permutation(len(corpus)) < len(corpus) // 100
    return sanitized.assign(**{name: sanitized[name].mask(is_copy, corpus[name]) for name in ("text", "tokens")})


def verdicts(summary):
    (text,) = texts(CorpusSummary(summary))
    conclusion = text.conclude(QUESTIONS)
    return {"all": conclusion.verdict} | {question: conclusion[question].verdict for question in QUESTIONS}


def summaries(arguments, cache):
    """Linking takes most of the time, and could only add to what is found of the copies, so they are spared it."""
    corpus, groups = originals(arguments.documents, arguments.tokens), SETTINGS.groups
    baseline = {name: score_original(groups[name], corpus, cache=cache, seed=0) for name in groups}
    for seed in range(arguments.draws):
        sanitized = noise(corpus, NOISES[seed % len(NOISES)], seed)
        copies = with_copies(corpus, sanitized, seed)
        for case, protected, names in (("noise", sanitized, groups), ("1% copies", copies, ["recovery"])):
            frames = [({"dataset": "d"}, name, baseline[name]) for name in names]
            for name in names:
                cell = score_cell(groups[name], corpus, protected, {}, cache=cache, seed=seed)
                frames.append(({"dataset": "d", "mechanism": "noise"}, name, cell))
            yield case, summarize_frames(frames)


def report(cases):
    counts = defaultdict(Counter)
    for case, summary in cases:
        counts[case].update(["draws", *(f"{question} {verdict}" for question, verdict in verdicts(summary).items())])
        counts[case]["paired anew"] += int(summary["flags"].str.contains("wrong_pairing").any())
    for case, found in counts.items():
        print(case, *(f"  {name}: {found[name]}" for name in sorted(found)), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=200)
    parser.add_argument("--documents", type=int, default=500)
    parser.add_argument("--tokens", type=int, default=20)
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        report(summaries(parser.parse_args(), Path(folder)))
