"""How a guarantee's ε is shared out among documents, columns and tokens."""

import math

from veilcheck.base.errors import InputError
from veilcheck.sanitize.guarantee import Guarantee


def document_budget(epsilon: float, mean_tokens: float) -> int:
    """B of the `bounded` budget: ⌊ε × mean tokens a document⌋."""
    budget = math.floor(round(epsilon * mean_tokens, 9))  # In floats, 0.29 × 100 is just below 29.
    if budget < 1:
        raise InputError(
            f"ε = {epsilon:g} × {mean_tokens:.4g} tokens a document rounds down to a budget of 0. "
            "Raise ε, or use the budget `document` or `unbounded`."
        )
    return budget


def epsilon_of_token(guarantee: Guarantee, tokens: int) -> float:
    """What each token gets in a document of this length; NaN if there is no ε, or no token."""
    if guarantee.epsilon is None or not tokens:
        return math.nan
    draws = guarantee.draws or tokens
    share = guarantee.epsilon if guarantee.document_epsilon is None else guarantee.document_epsilon / draws
    return min(share, guarantee.max_token_epsilon or math.inf)


def epsilon_of_text(guarantee: Guarantee, tokens: int, columns: int) -> float:
    """What a document mechanism gets for one of a document's `columns` texts; NaN if there is no ε.

    Columns get equal parts, since parts that followed their lengths would reveal those lengths.
    """
    if guarantee.epsilon is None:
        return math.nan
    draws = guarantee.draws or max(1, tokens)
    whole = guarantee.document_epsilon / columns if guarantee.document_epsilon else guarantee.epsilon * draws
    return float(min(whole, (guarantee.max_token_epsilon or math.inf) * draws))
