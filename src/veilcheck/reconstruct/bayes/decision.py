"""Which word to write. The likeliest at every place would give "the the the", and lose rare words that survived."""

import numpy as np

from veilcheck.sanitize.arrays import Floats, Mask

CONTENT_WORTH = 2.0
"""What a right content word is worth, where any other right token is worth 1."""
_MARGIN = 0.1


def is_clearly_better(gain: Floats, kept_chance: Floats, kept_worth: Floats, perturbed: Mask) -> Mask:
    """Where in one document a rival, whose chance × worth is `gain`, should replace the sanitized word.

    The prior underrates rare words, and that costs most where most words survive. So the sanitized word counts for
    more as the odds of survival rise. `perturbed` are the places that went through the mechanism.
    """
    survival = float(kept_chance[perturbed].mean()) if perturbed.any() else 1.0
    odds = survival / max(1 - survival, 1e-9)
    caution = 1 + kept_worth * odds
    return np.asarray(gain > kept_chance * kept_worth * caution + _MARGIN)
