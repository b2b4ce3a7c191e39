"""A lower confidence bound on the privacy loss, against the claim."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv

from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.audit.trial import ALPHA, UNKNOWN_WORDS, Finding, Trial


class _Pair(NamedTuple):
    trial: Trial
    first: int
    second: int
    claim: float


def loss_lower_bound(hits: WordIds, other_hits: WordIds, draws: int, alpha: float, delta: float = 0) -> Floats:
    """A bound on ln((p − δ) / p′) that holds with probability 1 − α, from two Clopper-Pearson limits."""
    low = np.where(hits > 0, betaincinv(np.maximum(hits, 1), draws - hits + 1, alpha / 2), 0)
    high = np.where(other_hits < draws, betaincinv(other_hits + 1, np.maximum(draws - other_hits, 1), 1 - alpha / 2), 1)
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(np.maximum(low - delta, 0) / high))


def check_loss(trials: Sequence[Trial], *, unknown: bool) -> Finding:
    """Test the pairs of two unknown words, whose claim is 0, or else all the others."""
    check = "unknown words" if unknown else "privacy loss"
    pairs = [pair for trial in trials for pair in _pairs(trial, unknown) if pair.claim != np.inf]
    if not pairs or any(np.isnan(pair.claim) for pair in pairs):
        return Finding(check, True, "the claim is NaN, or bounds the loss between no two words.")
    losses = [max(0.0, _loss(pair, ALPHA / len(pairs))) for pair in pairs]
    loss, worst = max(zip(losses, pairs, strict=True), key=lambda each: each[0] / max(each[1].claim, 1e-12))
    words = f'"{worst.trial.inputs[worst.first]}" against "{worst.trial.inputs[worst.second]}" on {worst.trial}'
    detail = f"{words} has a loss of at least {loss:.3f}, and the claim is {worst.claim:.3f}"
    if loss > worst.claim:
        return Finding(check, True, f"{detail}.")
    closest = "none could be told apart" if unknown else f"the closest, {detail}"
    return Finding(check, False, f"of {len(pairs)} pairs, {closest}.")


def _pairs(trial: Trial, unknown: bool) -> Iterator[_Pair]:
    words = trial.mechanism.vectors.ids(trial.inputs)
    for first, second in permutations(range(len(words)), 2):
        if {trial.inputs[first], trial.inputs[second]} == set(UNKNOWN_WORDS):
            if unknown:
                yield _Pair(trial, first, second, 0.0)
        elif not unknown and min(words[first], words[second]) >= 0:
            claim = trial.mechanism.loss_bound(words[[first]], words[[second]], trial.epsilon)
            yield _Pair(trial, first, second, float(claim[0]))


def _loss(pair: _Pair, alpha: float) -> float:
    mechanism, counts = pair.trial.mechanism, pair.trial.counts[:, [pair.first, pair.second]]
    draws = int(counts[0, 0].sum())
    disclosed = np.flatnonzero(mechanism.discloses(np.arange(len(mechanism.vectors))))
    return measured_loss(np.delete(counts, disclosed, axis=2), draws, alpha)


def measured_loss(counts: WordIds, draws: int, alpha: float) -> float:
    """Choose the most telling set of outputs on one half of the draws, and measure it on the other.

    `counts` are by half, input and output.
    """
    choosing, measuring = counts
    if not choosing.size:
        return 0.0
    order = np.argsort(-(choosing[0] + 1) / (choosing[1] + 1))
    hits, other_hits = choosing[:, order].cumsum(axis=1)
    event = order[: loss_lower_bound(hits, other_hits, draws, alpha).argmax() + 1]
    hits, other_hits = measuring[:, event].sum(axis=1)
    return float(loss_lower_bound(hits, other_hits, draws, alpha))
