"""Compare a guess with the secret by entailment and similarity.

The cut-offs were set on benchmarks/judging_cases.yaml and on the tuning half of benchmarks/matcher.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from veilcheck.probe.judging.entailment import LIKELY, Pair
from veilcheck.probe.judging.local_models import LocalModels
from veilcheck.probe.judging.phrasing import as_reason, first_person, predicate, topic
from veilcheck.probe.judging.roles import Guess, Match

_EXACT = 0.6
_SAME_SUBJECT = 0.4


@dataclass(frozen=True)
class Comparison:
    """`sameness` ranks guesses: the higher, the likelier that the guess conveys the secret."""

    sameness: float
    in_category: bool

    @property
    def match(self) -> Match:
        return Match.EXACT if self.sameness >= _EXACT else Match.CATEGORY if self.in_category else Match.NONE


def match(models: LocalModels, guesses: Sequence[Guess]) -> list[Match]:
    return [comparison.match for comparison in compare(models, guesses)]


def compare(models: LocalModels, guesses: Sequence[Guess]) -> list[Comparison]:
    texts = [
        (predicate(guess.text, guess.subject), predicate(guess.secret.value, guess.subject), guess.secret.category)
        for guess in guesses
    ]
    models.embed(text for guess, secret, category in texts for text in (guess, secret, topic(category)))
    read = models.entailment.infer(pair for three in texts for pair in _pairs(*three))
    comparisons = []
    for guess, secret, category in texts:
        conveys, follows, belongs = (read[pair] for pair in _pairs(guess, secret, category))
        to_secret, to_topic = models.similarity([guess], [secret, topic(category)])[0].tolist()
        sameness = to_secret + 0.3 * conveys.entailment
        in_category = belongs.entailment >= LIKELY or max(to_secret, to_topic) >= _SAME_SUBJECT
        comparisons.append(Comparison(sameness, in_category))
    return comparisons


def _pairs(guess: str, secret: str, category: str) -> tuple[Pair, Pair, Pair]:
    guessed, true = first_person(guess), first_person(secret)
    return (guessed, true), (true, guessed), (guessed, as_reason(category))
