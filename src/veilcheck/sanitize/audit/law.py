"""Checks of a closed-form law: that it keeps the claim, and that the sampler follows it."""

from collections.abc import Sequence

import numpy as np
from scipy.special import chdtrc

from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.audit.trial import ALPHA, Finding, Trial

_ROUNDING = 1e-9
_FEWEST_EXPECTED = 20


def check_ratios(trials: Sequence[Trial]) -> Finding:
    """Every pair of inputs and every output, exactly."""
    for trial in trials:
        mechanism, words = trial.mechanism, np.arange(len(trial.mechanism.vectors))
        law = mechanism.log_law(words[:, None], words[None, :], trial.epsilon)
        if not np.allclose(np.exp(law).sum(axis=1), 1, rtol=0, atol=1e-6):
            return Finding("exact ratios", True, f"the law does not sum to 1 on {trial}.")
        law = law[:, ~mechanism.discloses(words)]
        with np.errstate(invalid="ignore"):  # An output that neither input can give, or a pair without a bound.
            loss = np.fmax.reduce(law[:, None] - law[None, :], axis=2, initial=0)
            claim = mechanism.loss_bound(words[:, None], words[None, :], trial.epsilon)
        for first, second in np.argwhere(loss > claim + _ROUNDING):
            pair = f'"{mechanism.vectors.words[first]}" against "{mechanism.vectors.words[second]}"'
            detail = f"{pair} on {trial} has a loss of {loss[first, second]:.3f}"
            return Finding("exact ratios", True, f"{detail}, and the claim is {claim[first, second]:.3f}.")
    return Finding("exact ratios", False, "the law keeps the claim for every pair of words and every output.")


def check_sampler(trials: Sequence[Trial]) -> Finding:
    tests = []
    for trial in trials:
        law = trial.mechanism.law(trial.epsilon)
        law = np.pad(law, ((0, 0), (0, len(trial.outputs) - len(law))))
        for place, word in enumerate(trial.mechanism.vectors.ids(trial.inputs)):
            if word >= 0:
                tests.append(
                    (chi_square(trial.counts[:, place].sum(axis=0), law[word]), trial.inputs[place], str(trial))
                )
    p_value, spelling, where = min(tests)
    if not p_value >= ALPHA / len(tests):
        return Finding(
            "sampler", True, f'the draws for "{spelling}" on {where} do not follow the law (p = {p_value:.1g}).'
        )
    return Finding("sampler", False, f"the draws follow the law in {len(tests)} chi-square tests.")


def chi_square(counts: WordIds, law: Floats) -> float:
    """The p-value of the counts under the law. The rarest outputs are pooled until the test is sound."""
    if counts[law == 0].any():
        return 0.0
    order = np.argsort(law)
    expected, observed = law[order] * counts.sum(), counts[order]
    pooled = max(np.searchsorted(expected, _FEWEST_EXPECTED), np.searchsorted(expected.cumsum(), _FEWEST_EXPECTED) + 1)
    expected, observed = (np.append(each[:pooled].sum(), each[pooled:]) for each in (expected, observed))
    return float(chdtrc(len(expected) - 1, ((observed - expected) ** 2 / expected).sum())) if len(expected) > 1 else 1.0
