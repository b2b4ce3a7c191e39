"""Weights with which several classifiers' scores are added up, fitted on documents that none of them learnt from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from veilcheck.sanitize.arrays import Floats
from veilcheck.score.corpus.linear import Dense


def weighted_sum(scores: Sequence[Dense], weights: Floats) -> Dense:
    total = np.zeros_like(scores[0])
    for score, weight in zip(scores, weights.tolist(), strict=True):
        total += weight * score
    return total


def fit_weights(scores: Sequence[Dense], targets: NDArray[np.intp], usual: Floats, spread: Floats) -> Floats:
    """The weights that make the true classes likeliest under a softmax, each expected within `spread` of `usual`."""
    true = np.arange(len(targets)), targets

    def loss(steps: Floats) -> tuple[float, Floats]:
        logs = log_softmax(weighted_sum(scores, usual + steps * spread).astype(np.float64), axis=1)
        errors = np.exp(logs)
        errors[true] -= 1
        slopes = np.array([np.einsum("ij,ij", errors, score) for score in scores])
        return steps @ steps / 2 - logs[true].sum(), slopes * spread + steps

    found = minimize(loss, np.zeros(len(usual)), jac=True, method="BFGS", options={"maxiter": 40, "gtol": 0.01})
    return np.asarray(usual + found.x * spread)
