"""Chooses a candidate by the user's weights."""

import logging
from collections.abc import Mapping

import numpy as np
import pandas as pd

_log = logging.getLogger(__name__)


def weigh(values: pd.DataFrame, weights: Mapping[str, float]) -> pd.Series:
    """The score of each candidate (a row), from its metrics (the columns). `idxmax` gives a tie to the first.

    Rates, cosines and trade-offs already share a scale, on which a point of one counts as a point of another.
    A larger metric, such as perplexity, is divided by its largest value. Stretching every metric over the candidates'
    range instead would let a difference of 0.001 outweigh one of 0.3.
    """
    scores = pd.Series(0.0, index=values.index)
    for metric, weight in weights.items():
        column = values[metric].replace([np.inf, -np.inf], np.nan)
        if column.isna().all():
            _log.warning("The pilot could not measure %s, so its weight plays no part. Try a larger pilot.", metric)
            continue
        # What could not be measured must never win on it.
        scores += (weight * column / max(1.0, column.abs().max())).fillna(-np.inf if weight else 0.0)
    return scores
