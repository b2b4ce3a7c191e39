"""What an attack scores once the link between originals and texts is broken, and the test of its lead over that.

Each observation holds its `chance`, and its part in the test: a `test_value` between 0 and 1, whose mean would be at
most `test_mean` if the text told nothing, and which counts with `test_weight`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from veilcheck.base.statistics import Columns, Floats

CHANCE_COLUMNS = ("chance", "test_value", "test_mean", "test_weight", "choices")
"""`choices` counts the scorers, classifiers and pairings that the figure is the best of."""
_DECOYS, _DECOYS_IN_ALL = (3, 9), 10_000
_LEAST_EXPECTED = 1e-6
"""Hits that chance may give in a whole corpus, where none was measured."""
_TILTS = np.geomspace(1e-3, 1e3, 42)


def decoy_count(documents: int) -> int:
    """Each decoy costs as much as the figure itself, and a large corpus needs few."""
    return int(np.clip(_DECOYS_IN_ALL // max(1, documents), *_DECOYS))


def against_decoys(values: Floats, decoys: Floats, weights: Floats | float = 1.0) -> dict[str, Any]:
    """`decoys` has a column for each document: its scores with texts that could as well have been its own."""
    scores = np.ma.masked_invalid(np.vstack([values, decoys]))
    least, spread = scores.min(axis=0), scores.ptp(axis=0)
    return {
        "chance": scores[1:].mean(axis=0).filled(np.nan),
        "test_value": ((values - least) / spread).filled(0),
        "test_mean": ((scores.mean(axis=0) - least) / spread).filled(0),
        "test_weight": spread.filled(0) * weights,
    }


def deal_words(texts: Sequence[str], generator: np.random.Generator) -> list[str]:
    """The same words, dealt at random into texts of the same lengths."""
    words = generator.permutation(np.array([word for text in texts for word in text.split()], object))
    ends = np.cumsum([len(text.split()) for text in texts], dtype=int)
    return [" ".join(own) for own in np.split(words, ends)[:-1]]


def p_value(columns: Columns, variance: float = 1) -> float:
    """Chernoff's bound on the chance of so high a weighted sum, times the choices.

    The copies and repeats of one original may depend on each other in any way, so they count once, with their mean.
    `variance` is the factor by which other dependence may widen the sum's.
    """
    counted = columns["ok"] & np.isfinite(columns["test_weight"])
    documents, weight = columns["document"][counted], columns["test_weight"][counted]
    totals = np.bincount(documents, weight)
    has_weight = totals > 0
    if not has_weight.any():
        return 1.0
    value, mean = (
        np.bincount(documents, weight * columns[name][counted])[has_weight] / totals[has_weight]
        for name in ("test_value", "test_mean")
    )
    mean = mean.clip(_LEAST_EXPECTED / len(mean), 1 - 1e-12)
    weight = totals[has_weight] / np.bincount(documents)[has_weight]
    miss, hit = np.log1p(-mean), np.log(mean)
    tilted = (tilt * weight / weight.max() for tilt in _TILTS)
    exponent = min(np.logaddexp(miss, hit + own).sum() - own @ value for own in tilted)
    return float(min(1, np.exp(exponent / variance) * columns["choices"][counted].max()))


def at_most(count: Any) -> Any:
    """About the highest mean that a Poisson count this low leaves likely."""
    return count + 1 + 2 * np.sqrt(count)
