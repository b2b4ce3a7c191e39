"""The trade-off between utility kept and attack success kept."""

import numpy as np

from veilcheck.base.statistics import Floats


def tradeoff(
    attack: Floats,
    utility: Floats,
    original_attack: Floats,
    original_utility: Floats,
    attack_guess: Floats | float = 0.0,
    utility_guess: Floats | float = 0.0,
) -> Floats:
    """U/U₀ − P/P₀. Given the majority guesses, it takes them off first, so that noise earns no utility."""
    return _kept(utility, original_utility, utility_guess) - _kept(attack, original_attack, attack_guess)


def _kept(score: Floats, original: Floats, guess: Floats | float) -> Floats:
    return (score - guess) / np.where(original - guess > 1e-9, original - guess, np.nan)
