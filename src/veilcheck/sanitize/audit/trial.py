"""Counts of what a sanitizer makes of each word, text in to text out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from veilcheck.sanitize.arrays import WordIds
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.sanitizer import Sanitizer

_TOKENS_A_DOCUMENT = 50_000


@dataclass(frozen=True)
class Trial:
    table: str
    epsilon: float
    mechanism: WordMechanism
    inputs: Sequence[str]
    outputs: Sequence[str]
    """The vocabulary, and then anything else that came out."""
    counts: WordIds
    """By half of the draws, input and output."""

    def __str__(self) -> str:
        return f"the {self.table} at ε = {self.epsilon:.3g}"


def run_trial(table: str, sanitizer: Sanitizer, inputs: Sequence[str], draws: int) -> Trial:
    assert sanitizer.mechanism is not None
    halves = [[_tally(sanitizer, word, draws) for word in inputs] for _ in range(2)]
    seen = [output for half in halves for tally in half for output in tally]
    outputs = list(dict.fromkeys([*sanitizer.mechanism.vectors.words, *seen]))
    counts = np.array([[[tally[output] for output in outputs] for tally in half] for half in halves])
    return Trial(table, sanitizer.token_epsilon(1), sanitizer.mechanism, inputs, outputs, counts)


def _tally(sanitizer: Sanitizer, word: str, draws: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    for start in range(0, draws, _TOKENS_A_DOCUMENT):
        tally.update(sanitizer.sanitize([f"{word} " * min(_TOKENS_A_DOCUMENT, draws - start)]).tokens[0])
    return tally
