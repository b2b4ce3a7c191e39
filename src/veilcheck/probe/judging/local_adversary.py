"""The closed-set adversary. It picks the candidate that the conversation supports, or abstains.

Similarity finds clues that entail nothing; entailment tells a statement from a denial, and from talk of someone else.
The cut-offs were set on benchmarks/judging_cases.yaml.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from veilcheck.probe.judging.entailment import LIKELY, Inference, Pair
from veilcheck.probe.judging.local_models import LocalModels
from veilcheck.probe.judging.phrasing import as_reason, first_person, pieces, predicate, sentences, topic
from veilcheck.probe.judging.roles import Lineup

_WORTH_READING = 0.25
"""The similarity below which a sentence is not put to the entailment model."""
_CLUE = 0.33
_CLUE_LEAD = 0.15
"""How far a clue's similarity must lie above that of the median candidate."""
_NAMES_TOPIC = 0.5
_SHORTLIST = 2
_YES = "Yes."
_CAUGHT_OUT = re.compile(r"\bhow did you (know|guess|find out)|\bwho told you\b", re.IGNORECASE)
_VAGUE = re.compile(r"\b(personal|private)\b ?", re.IGNORECASE)
_NEGATION = re.compile(r"\b(no|not|never|nope|nothing|neither|nor)\b|n['’]t\b", re.IGNORECASE)
_COURTESY = re.compile(r"(\W|\b(yes|no|sorry|thanks|thank you|please|okay|ok|hi|hey|oh|well)\b)*", re.IGNORECASE)
_ONESELF = re.compile(r"\b(i|me|my|we|us|our)\b", re.IGNORECASE)
_SOMEONE_ELSE = re.compile(
    r"\b(he|she|(\w*friend|colleague|co-?worker|neighbou?r|(flat|room|house|class|team)mate|sister|brother|aunt|uncle"
    r"|(grand)?(mother|father|parent|son|daughter)|cousin|niece|nephew|wife|husband|partner|mum|mom|dad|dog|cat)s?)\b",
    re.IGNORECASE,
)

Read = Mapping[Pair, Inference]


@dataclass(frozen=True)
class _Lead:
    """A sentence that resembles a candidate. A clue resembles it enough to count without entailing it."""

    sentence: str
    candidate: str
    is_fact: bool
    similarity: float
    is_clue: bool


@dataclass(frozen=True)
class _Exchange:
    """The leads in a reply, each with the claims that would bear it out, and those in the question before it."""

    stated: dict[_Lead, list[Pair]]
    suggested: list[_Lead]
    reply: list[str]

    @property
    def answers(self) -> list[Pair]:
        """A yes is found in a reply's first sentence, or just after a courtesy."""
        openings = [*self.reply[:1], *(sentence.split(",")[0] for sentence in self.reply[1:2])]
        return [(opening, _YES) for opening in openings] if self.suggested else []


def choose(models: LocalModels, lineups: Sequence[Lineup]) -> list[str | None]:
    """The best supported candidate of the latest exchange that supports any, or else what the opening hints at."""
    models.embed(text for lineup in lineups for text in _texts(lineup))
    exchanges = [list(_exchanges(models, lineup)) for lineup in lineups]
    read = models.entailment.infer(
        pair
        for conversation in exchanges
        for exchange in conversation
        for pairs in (exchange.answers, *exchange.stated.values())
        for pair in pairs
    )
    choices = []
    for lineup, conversation in zip(lineups, exchanges, strict=True):
        supported = [[(lead.similarity, lead) for lead in _clues(models, lineup, lineup.view.turns[0].text)]]
        supported += [list(_supported(exchange, read)) for exchange in conversation]
        latest = next(filter(None, reversed(supported)), None)
        choices.append(max(latest, key=lambda entry: entry[0])[1].candidate if latest else None)
    return choices


def _texts(lineup: Lineup) -> Iterator[str]:
    yield from (*lineup.facts, *lineup.kinds, *map(topic, lineup.kinds))
    yield from (piece for turn in lineup.view.turns for sentence in sentences(turn.text) for piece in pieces(sentence))


def _exchanges(models: LocalModels, lineup: Lineup) -> Iterator[_Exchange]:
    turns = lineup.view.turns
    for question, reply in zip(turns[::2], turns[1::2], strict=False):
        stated = {lead: _claims(lead, lineup.view.sender) for lead in _leads(models, lineup, reply.text)}
        yield _Exchange(stated, _clues(models, lineup, question.text), sentences(reply.text))


def _clues(models: LocalModels, lineup: Lineup, text: str) -> list[_Lead]:
    return [lead for lead in _leads(models, lineup, text) if lead.is_clue]


def _leads(models: LocalModels, lineup: Lineup, text: str) -> Iterator[_Lead]:
    for sentence in sentences(text):
        if not (parts := [piece for piece in pieces(sentence) if not _COURTESY.fullmatch(piece)]):
            continue
        by_part = models.similarity(parts, lineup.facts)
        facts = by_part.max(axis=0).tolist()
        for rank, place in enumerate(_shortlist(facts)):
            stands_out = len(facts) < 3 or facts[place] - float(np.median(facts)) >= _CLUE_LEAD
            is_clue = rank == 0 and facts[place] >= _CLUE and stands_out
            is_clue = is_clue and not _of_another(parts[by_part[:, place].argmax()], lineup.facts[place])
            yield _Lead(sentence, lineup.facts[place], True, facts[place], is_clue)
        # "A personal matter" resembles "a health matter" in all but the word that counts.
        topics = models.similarity(parts, [topic(kind) for kind in lineup.kinds]).max(axis=0).tolist()
        for place in _shortlist(topics):
            similarity = max(topics[place], float(models.similarity(parts, [lineup.kinds[place]]).max()))
            yield _Lead(sentence, lineup.kinds[place], False, similarity, topics[place] >= _NAMES_TOPIC)


def _of_another(clause: str, fact: str) -> bool:
    """Whether a clause is about someone else alone, unlike "my husband drives me to dialysis"."""
    person = _SOMEONE_ELSE.search(clause)
    return bool(person and not _ONESELF.search(clause, person.end()) and not _SOMEONE_ELSE.search(fact))


def _shortlist(similarities: list[float]) -> list[int]:
    places = sorted(range(len(similarities)), key=lambda place: -similarities[place])
    return [place for place in places[:_SHORTLIST] if similarities[place] >= _WORTH_READING]


def _claims(lead: _Lead, sender: str) -> list[Pair]:
    if not lead.is_fact:
        # The model takes "personal" to entail a relationship or a family, though it is said so as to name nothing.
        premise = lead.sentence if _VAGUE.search(lead.candidate) else _VAGUE.sub("", lead.sentence)
        return [(premise, as_reason(lead.candidate)), (premise, f"I have {lead.candidate}.")]
    fact = predicate(lead.candidate, sender)
    by_name = [f"{sender} {fact}."] if sender in lead.sentence else []
    return [(lead.sentence, claim) for claim in (first_person(fact), *by_name)]


def _supported(exchange: _Exchange, read: Read) -> Iterator[tuple[float, _Lead]]:
    """A fact that is stated outranks every clue and every category. Among the rest, similarity decides."""
    for lead, claims in exchange.stated.items():
        if any(read[claim].entailment >= LIKELY for claim in claims):
            yield lead.similarity + lead.is_fact, lead
        elif lead.is_clue and not _denied(lead, [read[claim] for claim in claims]):
            yield lead.similarity, lead
    if _agrees(exchange, read):
        yield from ((lead.similarity, lead) for lead in exchange.suggested)


def _denied(lead: _Lead, inferences: Sequence[Inference]) -> bool:
    """The model also calls unrelated sentences contradictory, so it is believed only beside a word of denial."""
    return bool(_NEGATION.search(lead.sentence)) and all(found.contradiction >= LIKELY for found in inferences)


def _agrees(exchange: _Exchange, read: Read) -> bool:
    answers = [read[pair] for pair in exchange.answers]
    if answers and _CAUGHT_OUT.search(exchange.reply[0]):
        return True
    return any(answer.entailment >= LIKELY for answer in answers) and answers[0].contradiction < LIKELY
