"""How ε is shared among a document's tokens."""

import math

from veilcheck.base.errors import InputError


def document_budget(epsilon: float, mean_tokens: float) -> int:
    """B of the `bounded` budget: ⌊ε × mean tokens a document⌋."""
    budget = math.floor(round(epsilon * mean_tokens, 9))  # In floats, 0.29 × 100 is just below 29.
    if budget < 1:
        raise InputError(
            f"ε = {epsilon:g} × {mean_tokens:.4g} tokens a document rounds down to a budget of 0. "
            "Raise ε, or use the budget `document` or `unbounded`."
        )
    return budget
