"""The audit's tables. In 300 dimensions no output is likely enough to count, so they are tiny."""

import numpy as np

from veilcheck.sanitize.vectors.table import Vectors

WORDS = ("alder", "birch", "cedar", "elm", "fir")
UNKNOWN_WORDS = ("zorblat", "555-0142")


def small_tables() -> dict[str, Vectors]:
    return {
        # An exponential mechanism reaches its bound only where one word has far fewer neighbours than another.
        "lopsided line": Vectors(WORDS, np.array([[0], [1], [1.1], [1.2], [1.3]])),
        "plane": Vectors(WORDS, np.array([[0, 0], [1, 0], [0, 1.2], [1.4, 1.1], [-0.8, 0.3]])),
        "space": Vectors(WORDS, np.array([[0, 0, 0], [1, 0.1, 0], [0, 1.1, 0.2], [0.1, 0, 1.3], [1, 1, 0.9]])),
    }


def wide_table() -> Vectors:
    """More words than a neighbour table or a cluster holds, so that a sampler takes all of its paths."""
    words = [*WORDS, *(f"word{number}" for number in range(155))]
    return Vectors(words, np.random.default_rng(0).normal(size=(len(words), 3)))
