"""Text that nobody could use. It holds no identifiers and can embed near anything, so it would win a pilot."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from veilcheck.base.tokens import UNKNOWN, is_content, is_punctuation, tokenize

_LONG_ENOUGH = 8
"""Words, below which shares say little."""
_STUTTER = 3
_MOST_OF_ONE_WORD, _FEWEST_NEW_PAIRS, _LEAST_CONTENT, _LEAST_KEPT = 1 / 3, 1 / 2, 1 / 8, 1 / 4


def degenerate_share(texts: Sequence[str], sanitized: Sequence[str]) -> float:
    """The share of texts that stutter, loop, say nothing, shrank to a stub, or are one answer to different inputs."""
    inputs = Counter(text for text, _ in set(zip(texts, sanitized, strict=True)))
    found = [
        inputs[text] > max(2, len(texts) / 20) or _is_degenerate(_words(text), len(_words(before)))
        for text, before in zip(texts, sanitized, strict=True)
    ]
    return sum(found) / max(1, len(found))


def _words(text: str) -> list[str]:
    return [token for token in tokenize(text) if token == UNKNOWN or not is_punctuation(token)]


def _is_degenerate(words: list[str], words_before: int) -> bool:
    if len(words) < _LEAST_KEPT * words_before or any(len(list(run)) >= _STUTTER for _, run in groupby(words)):
        return True
    return len(words) >= _LONG_ENOUGH and (
        max(Counter(words).values()) > _MOST_OF_ONE_WORD * len(words)
        or len(set(pairwise(words))) < _FEWEST_NEW_PAIRS * len(words)
        or sum(map(is_content, words)) < _LEAST_CONTENT * len(words)
    )
