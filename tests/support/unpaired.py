"""Made-up corpora with a large vocabulary, and a short way from an unpaired output to its summary and findings."""

import itertools

import numpy as np
import pandas as pd

from support.scoring import ORIGINAL_KEY
from veilcheck.score.corpus.stage import score_original
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.score.corpus.unpaired_stage import score_unpaired
from veilcheck.score.settings import ScoreSettings
from veilcheck.verdict.table import conclude

_SYLLABLES = ["".join(pair) for pair in itertools.product("bdfgklmnprstvz", "aeiou")]
WORDS = np.array(["".join(three) + "x" for three in itertools.product(_SYLLABLES[:20], repeat=3)])
KEY = {"dataset": "d", "mechanism": "m", "budget": "document", "epsilon": "1"}


def write(count, random, topic=0, length=20):
    """Words by Zipf's law. Each topic has its own order for half of them."""
    shares = 1 / np.arange(10, 10 + len(WORDS))
    ranks = random.choice(len(WORDS), (count, length), p=shares / shares.sum())
    return [" ".join(row) for row in WORDS[np.where(ranks % 2, (ranks + 1000 * topic) % len(WORDS), ranks)]]


def reword(texts, random, share=0.5):
    """Each text in another order, with this share of its words replaced."""
    others = (text.split() for text in write(len(texts), random, length=100))
    kept = (
        [new if random.random() < share else old for old, new in zip(text.split(), fresh, strict=False)]
        for text, fresh in zip(texts, others, strict=True)
    )
    return [" ".join(random.permutation(words)) for words in kept]


def frame(texts, prefix, **columns):
    ids = [f"{prefix}{number}" for number in range(len(texts))]
    return pd.DataFrame({"id": ids, "text": texts, "tokens": [text.lower().split() for text in texts], **columns})


def private(used, held_out=(), **columns):
    split = ["train"] * len(used) + ["test"] * len(held_out)
    return frame([*used, *held_out], "d", split=split, **{"author": None, "label": None} | columns)


def output(texts, **columns):
    return frame(list(texts), "s", **{"status": "ok"} | columns)


def observations(cache, corpus, texts, max_auc=None, key=KEY, **settings):
    used = corpus.loc[corpus["split"] == "train", "id"]
    for name, group in ScoreSettings(**{"metrics": ["recovery", "linking"]} | settings).groups.items():
        yield key, name, score_unpaired(group, corpus, texts, used=used, cache=cache, seed=0, max_auc=max_auc)


def baseline(cache, corpus, **settings):
    groups = ScoreSettings(**{"metrics": ["recovery", "linking"]} | settings).groups
    return [(ORIGINAL_KEY, name, score_original(group, corpus, cache=cache, seed=0)) for name, group in groups.items()]


def score(cache, corpus, texts, max_auc=None, **settings):
    return summarize_frames(
        [*baseline(cache, corpus, **settings), *observations(cache, corpus, texts, max_auc, **settings)]
    )


def findings(summary, **more):
    (conclusion,) = conclude({"corpus": summary}, **more)
    return conclusion
