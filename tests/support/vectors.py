"""Small tables of word vectors, and files that hold them."""

from pathlib import Path
from pkgutil import resolve_name

import numpy as np

from veilcheck import Vectors
from veilcheck.base.tokens import tokenize
from veilcheck.sanitize.settings import MECHANISMS

SENTENCE = 'Ask the manager about our meeting, please. He said "no". Don\'t call me today!'
WORDS = tokenize(". , the he \" our me do n't no said about ask call today please ! manager meeting john")
WORDS += ["invoice", "budget", "friday", "report"]
KINDS = [
    *((kind, {}) for kind, place in MECHANISMS.items() if ".word." in place and resolve_name(place).needs_epsilon),
    ("diffractor", {"variant": "tem"}),
]
"""Every built-in word mechanism, with the options that select each law."""


def toy_vectors(size: int = 200, dimension: int = 8, seed: int = 0) -> Vectors:
    """The words of `SENTENCE`, and then filler, at random places."""
    words = [*WORDS, *(f"w{number}" for number in range(size))][:size]
    return Vectors(words, np.random.default_rng(seed).normal(size=(size, dimension)))


def write_glove(path: Path, vectors: Vectors) -> Path:
    rows = zip(vectors.words, vectors.matrix.tolist(), strict=True)
    path.write_text("".join(f"{word} {' '.join(map(repr, row))}\n" for word, row in rows), encoding="utf-8")
    return path
