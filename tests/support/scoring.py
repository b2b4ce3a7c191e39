"""Made-up corpora whose authors and labels are known to be learnable, and a short way from them to corpus.csv."""

import numpy as np
import pandas as pd

from veilcheck.base.tokens import join, tokenize
from veilcheck.score.corpus.stage import score_cell, score_original
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.score.settings import ScoreSettings
from veilcheck.verdict.summary import CorpusSummary
from veilcheck.verdict.text import texts as protected_texts

HABITS = {
    "ann": ["harbour", "sailor", "anchor", "tide"],
    "bo": ["violin", "melody", "choir", "drum"],
    "cy": ["glacier", "summit", "valley", "ridge"],
}
MOODS = {"good": ["lovely", "superb", "delight"], "bad": ["awful", "dreary", "broken"]}
FILLER = [
    "the", "of", "and", "table", "window", "garden", "paper", "street", "letter", "morning", "coffee", "train",
    "market", "river", "school", "doctor", "winter", "kitchen", "engine", "bridge", "forest", "mirror", "pencil",
    "castle",
]  # fmt: skip
ORIGINAL_KEY = {"dataset": "d", "mechanism": "none", "budget": "none", "epsilon": "none"}


def make_corpus(train=120, test=60, seed=0):
    """Distinct texts of 12 words. Half are by `ann`, and 60% are `good`."""
    random = np.random.default_rng(seed)
    rows = []
    for number, split in enumerate(["example"] * 3 + ["train"] * train + ["test"] * test):
        author = ["ann", "bo", "ann", "cy"][number % 4]
        label = "good" if number % 5 < 3 else "bad"
        words = [*random.choice(HABITS[author], 2), *random.choice(MOODS[label], 2), *random.choice(FILLER, 8)]
        text = " ".join(random.permutation(words)).capitalize()
        rows.append({"id": f"d{number}", "text": text, "author": author, "label": label, "split": split})
    return pd.DataFrame(rows)


def sanitize(corpus, change=lambda tokens: tokens, unknown=()):
    """A sanitized frame. The ids in `unknown` are marked as wholly unknown to the vocabulary."""
    rows = []
    for name, text in zip(corpus["id"], corpus["text"], strict=True):
        before = tokenize(text)
        after = change(before)
        counts = {"tokens": len(before), "unknown": len(before) * (name in unknown), "uncovered": 0, "unchanged": 0}
        rows.append({"id": name, "text": join(after), "tokens": after, "counts": counts, "epsilon": 1.0})
    return pd.DataFrame(rows)


def noise(share=1.0, seed=0):
    """Replaces this share of tokens by words that tell nothing."""
    random = np.random.default_rng(seed)
    return lambda tokens: [str(random.choice(FILLER)) if random.random() < share else token for token in tokens]


def reconstruction(frame, ids=None, repeat=0):
    """A reconstruction that answers with the frame's own texts."""
    rows = frame if ids is None else frame[frame["id"].isin(ids)]
    return rows[["id", "text"]].assign(repeat=repeat, status="ok")


def observations(cache, corpus, cells, **settings):
    """`cells` maps a mechanism's name to its sanitized frame and its reconstructions."""
    for name, group in ScoreSettings(**settings).groups.items():
        yield ORIGINAL_KEY, name, score_original(group, corpus, cache=cache, seed=0)
        for mechanism, (sanitized, reconstructions) in cells.items():
            key = {"dataset": "d", "mechanism": mechanism, "budget": "bounded", "epsilon": "1"}
            yield key, name, score_cell(group, corpus, sanitized, reconstructions, cache=cache, seed=0)


def score(cache, corpus, sanitized, reconstructions=None, **settings):
    return summarize_frames(observations(cache, corpus, {"m": (sanitized, reconstructions or {})}, **settings))


def row(summary, metric, stage="sanitized", subset="all", versus="none", **more):
    """The one row with these keys. The default attacker is `linear`, and the default recovery `aligned`."""
    if metric in ("attack_static_f1", "attack_adaptive_f1"):
        more.setdefault("method", "linear")
    if metric in ("token_recovery", "content_recovery"):
        more.setdefault("method", "aligned")
    wanted = {"metric": metric, "stage": stage, "subset": subset, "versus": versus, **more}
    found = summary[np.logical_and.reduce([summary[column] == value for column, value in wanted.items()])]
    assert len(found) == 1, f"{len(found)} rows for {wanted}"
    return found.iloc[0]


def verdict(summary, question):
    """On the summary's only setting."""
    (text,) = protected_texts(CorpusSummary(summary))
    return text.conclude()[question].verdict


def flags(found):
    return set(found["flags"].split(";")) - {""}


def documents(texts, **columns):
    """A corpus without authors or labels."""
    ids = [f"d{number}" for number in range(len(texts))]
    return pd.DataFrame({"id": ids, "text": texts, "author": None, "label": None, "split": "test", **columns})


def published(corpus, texts):
    """A sanitized frame of these texts, as another tool wrote them."""
    return sanitize(corpus).assign(text=texts, tokens=list(map(tokenize, texts)))
