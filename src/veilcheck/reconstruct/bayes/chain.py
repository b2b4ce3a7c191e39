"""Forward-backward over each position's likeliest words."""

from typing import NamedTuple

import numpy as np

from veilcheck.reconstruct.bayes.prior import BigramPrior
from veilcheck.sanitize.arrays import Floats, WordIds

_TINY = 1e-30


class Candidates(NamedTuple):
    """`words[t]` are the inputs that may have given output t, and `likelihood[t]` is P(output | input) up to a factor.

    `likelihood` has one more column, the mean over all other words. Without it the attacker would take one of its few
    candidates to be right, and be far too sure of itself when noise is strong. A slot that is not in use has -1.
    """

    words: WordIds
    likelihood: Floats


def posteriors(prior: BigramPrior, candidates: Candidates) -> Floats:
    """P(input t is candidate j | all outputs) at [t, j]. A row's remainder belongs to the other words."""
    steps = _transitions(prior, candidates.words) * candidates.likelihood[:, None, :] + _TINY
    forward, backward = np.empty(candidates.likelihood.shape), np.empty(candidates.likelihood.shape)
    belief = np.zeros(steps.shape[1])
    belief[0] = 1
    for position, step in enumerate(steps):
        belief = belief @ step
        forward[position] = belief = belief / belief.sum()
    belief = np.ones(steps.shape[1])
    for position in range(len(steps) - 1, -1, -1):
        backward[position] = belief
        belief = steps[position] @ belief
        belief /= belief.sum()
    joint = forward * backward
    return np.asarray(joint[:, :-1] / joint.sum(axis=1, keepdims=True))


def _transitions(prior: BigramPrior, words: WordIds) -> Floats:
    length, width = words.shape
    used, words = words >= 0, np.maximum(words, 0)
    previous = np.vstack([np.full((1, width), prior.start), words[:-1]])
    matrix = np.empty((length, width + 1, width + 1))
    matrix[:, :-1, :-1] = prior.transitions(previous, words)
    matrix[:, -1, :-1] = prior.unigram[words]
    matrix[:, :, :-1] *= used[:, None, :]
    matrix[:, :, -1] = np.maximum(1 - matrix[:, :, :-1].sum(axis=2), 0)
    return matrix
