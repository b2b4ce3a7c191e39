"""A DP rewriter's exact law on a tiny model: its own code is led down every sequence of draws."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from math import exp, inf, log

import numpy as np

from veilcheck.base.rewriter import Texts
from veilcheck.base.tokens import tokenize
from veilcheck.sanitize.arrays import Floats
from veilcheck.sanitize.audit.law import chi_square
from veilcheck.sanitize.audit.tiny_models import MOST_DRAWS, PIECES
from veilcheck.sanitize.audit.trial import ALPHA, Finding
from veilcheck.sanitize.document.dp_rewriter import DpRewriter

Law = Mapping[str, float]
_ROUNDING = 1e-5


class TooManyDrawsError(Exception):
    pass


class _Path:
    """Picks set tokens, and notes how likely that was."""

    def __init__(self, pieces: tuple[int, ...]) -> None:
        self._pieces = pieces
        self.taken: tuple[int, ...] = ()
        self.log_chance = 0.0

    def __call__(self, log_law: Floats) -> int:
        if len(self.taken) == len(self._pieces):
            raise TooManyDrawsError
        self.taken = self._pieces[: len(self.taken) + 1]
        self.log_chance += float(log_law[self.taken[-1]])
        return self.taken[-1]


def exact_law(mechanism: DpRewriter, text: str, epsilon: float) -> Law:
    paths = list(map(_Path, product(range(len(PIECES)), repeat=MOST_DRAWS)))
    texts = Texts([text] * len(paths), [""] * len(paths), [tokenize(text)] * len(paths))
    outcomes = mechanism._rewrite(texts, [epsilon] * len(paths), paths)
    distinct = {path.taken: (outcome.text, path.log_chance) for path, outcome in zip(paths, outcomes, strict=True)}
    law: dict[str, float] = defaultdict(float)
    for output, log_chance in distinct.values():
        law[output] += exp(log_chance)
    return {output: chance for output, chance in law.items() if chance}


def check_ratios(laws: Mapping[str, Law], pairs: Sequence[tuple[str, str]], epsilon: float) -> Finding:
    if odd := [text for text, law in laws.items() if not abs(sum(law.values()) - 1) < _ROUNDING]:
        return Finding("exact ratios", True, f'the law for "{odd[0]}" does not sum to 1.')
    loss, first, second = max((_loss(laws[first], laws[second]), first, second) for first, second in pairs)
    detail = f'"{first}" against "{second}" has a loss of {loss:.3f}, and the claim is {epsilon:g}.'
    if loss > epsilon + _ROUNDING:
        return Finding("exact ratios", True, detail)
    return Finding("exact ratios", False, f"of {len(pairs)} pairs and all their outputs, the closest, {detail}")


def _loss(first: Law, second: Law) -> float:
    return max(log(chance / second[output]) if output in second else inf for output, chance in first.items())


def check_sampler(laws: Mapping[str, Law], outputs: Mapping[str, Sequence[str]]) -> Finding:
    tests = []
    for text, law in laws.items():
        counts = Counter(outputs[text])
        seen = list(law.keys() | counts.keys())
        chances = np.array([law.get(output, 0.0) for output in seen])
        tests.append((chi_square(np.array([counts[output] for output in seen]), chances), text))
    p_value, text = min(tests)
    if not p_value >= ALPHA / len(tests):
        return Finding("sampler", True, f'the outputs for "{text}" do not follow the law (p = {p_value:.1g}).')
    return Finding("sampler", False, f"the outputs follow the law in {len(tests)} chi-square tests.")
