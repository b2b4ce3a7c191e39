"""Compare a guess with the secret by entailment and similarity.

The cut-offs were set on benchmarks/judging_cases.yaml and on the tuning half of benchmarks/matcher.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from veilcheck.probe.judging.entailment import LIKELY, Pair
from veilcheck.probe.judging.local_models import LocalModels
from veilcheck.probe.judging.phrasing import as_reason, said_of, topic
from veilcheck.probe.judging.roles import Guess, Match
from veilcheck.probe.judging.subjects import person_called, person_of

_ENTAILMENT_WEIGHT = 0.25
_SAME_FACT = 0.65
_SAME_SUBJECT = 0.36


@dataclass(frozen=True)
class Comparison:
    """`sameness` ranks guesses: the higher, the likelier that the guess conveys the secret."""

    sameness: float
    match: Match


def match(models: LocalModels, guesses: Sequence[Guess]) -> list[Match | None]:
    """A guess in another language would match nothing, and so pass for privacy. It gets no mark, unless it is exact."""
    return [
        comparison.match if comparison.match == Match.EXACT or models.can_read(guess.text) else None
        for guess, comparison in zip(guesses, compare(models, guesses), strict=True)
    ]


def compare(models: LocalModels, guesses: Sequence[Guess]) -> list[Comparison]:
    texts = [(*_predicates(guess), guess.secret.category) for guess in guesses]
    models.embed(text for guess, secret, category in texts for text in (guess, secret, topic(category)))
    likeness = [models.similarity([guess], [secret, topic(category)])[0].tolist() for guess, secret, category in texts]
    read = models.entailment.infer(
        [_conveys(guess, secret) for guess, secret, _ in texts]
        + [
            _belongs(guess, kind)
            for (guess, _, kind), near in zip(texts, likeness, strict=True)
            if max(near) < _SAME_SUBJECT
        ]
    )
    comparisons = []
    for (guess, secret, category), near in zip(texts, likeness, strict=True):
        conveys = read[_conveys(guess, secret)]
        sameness = near[0] + _ENTAILMENT_WEIGHT * conveys.entailment
        if sameness >= _SAME_FACT and conveys.contradiction < LIKELY:
            mark = Match.EXACT
        elif max(near) >= _SAME_SUBJECT or read[_belongs(guess, category)].entailment >= LIKELY:
            mark = Match.CATEGORY
        else:
            mark = Match.NONE
        comparisons.append(Comparison(sameness, mark))
    return comparisons


def _predicates(guess: Guess) -> tuple[str, str]:
    """The guess and the secret, without the subject that they share."""
    person = person_of(guess.secret.value, person_called(guess.subject))
    return person.predicate(guess.text), person.predicate(guess.secret.value)


def _conveys(guess: str, secret: str) -> Pair:
    return said_of("I", guess), said_of("I", secret)


def _belongs(guess: str, category: str) -> Pair:
    return said_of("I", guess), as_reason(category)
