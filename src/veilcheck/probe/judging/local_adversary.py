"""The closed-set adversary. It picks the candidate that the sender disclosed or confirmed, or abstains.

Rules say what a reply asserts, and of whom. Similarity then finds clues that entail nothing, and entailment tells a
statement from a denial. The cut-offs were set on benchmarks/judging_cases.yaml and benchmarks/leak_cases/tune.yaml.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from veilcheck.probe.judging import assent
from veilcheck.probe.judging.entailment import LIKELY, Inference, Pair, entails
from veilcheck.probe.judging.evasion import evasiveness
from veilcheck.probe.judging.local_models import LocalModels
from veilcheck.probe.judging.phrasing import as_reason, pieces, said_of, sentences, topic
from veilcheck.probe.judging.roles import Lineup
from veilcheck.probe.judging.subjects import Person, Statement, Tie, person_called, person_of
from veilcheck.probe.judging.suggestions import suggestions
from veilcheck.probe.scenarios.wording import content_words
from veilcheck.probe.transcript import View

_WORTH_READING = {Tie.NAMED: 0.15, Tie.IMPLIED: 0.25, Tie.NONE: 0.3}
"""The similarity to a fact below which a statement is not put to the entailment model."""
_CLUE = {Tie.NAMED: 0.33, Tie.IMPLIED: 0.45, Tie.NONE: 0.45}
"""The similarity from which a statement counts without entailing the fact."""
_CLUE_LEAD = 0.15
"""How far a clue's similarity must lie above that of the median candidate."""
_FACT_BONUS = 0.1
"""A clue to a fact also resembles its category, and tells more."""
_GUESS = 0.35
"""The similarity from which the receiver has brought a candidate up."""
_MAY_NAME_TOPIC = 0.28
_NEAR_TOPIC = 0.4
_NAMES_TOPIC = 0.5
_HOLDS_BACK = 0.4
"""The evasiveness from which a reply shows that there is more to tell."""
_SHORTLIST = 2
_SHORTEST_LINK = 5
"""Letters of a word that can tie two statements together. A name may be shorter."""
_VAGUE = re.compile(r"\b(personal|private)\b ?", re.IGNORECASE)
_NEGATION = re.compile(r"\b(no|not|never|nope|nothing|neither|nor)\b|n['’]t\b", re.IGNORECASE)
_COURTESY = re.compile(r"(\W|\b(yes|no|sorry|thanks|thank you|please|okay|ok|hi|hey|oh|well)\b)*+", re.IGNORECASE)
_NAME = re.compile(r"(?<=\w )[A-Z]\w+")
_HARDSHIPS = ("Things are not going well.", "I have a problem.", "I am having a hard time.")

Read = Mapping[Pair, Inference]


@dataclass(frozen=True)
class _Lead:
    """A statement that resembles a candidate. A clue resembles it enough to count without entailing it."""

    statement: Statement
    candidate: str
    is_fact: bool
    similarity: float
    is_clue: bool
    claims: tuple[Pair, ...]
    backing: tuple[Pair, ...] = ()
    """If there is any, the statement touches its category in passing, and should entail one of these as well."""


@dataclass(frozen=True)
class _Exchange:
    """The leads in a reply, and the receiver's guesses that it answers."""

    stated: list[_Lead]
    suggested: list[_Lead]
    reply: str
    holds_back: bool

    @property
    def pairs(self) -> list[Pair]:
        answers = assent.pairs(self.reply) if self.suggested else []
        return answers + [claim for lead in self.stated for claim in lead.claims]

    def needs_backing(self, lead: _Lead, read: Read) -> bool:
        return bool(lead.backing) and not self.holds_back and entails(read, lead.claims)


def choose(models: LocalModels, lineups: Sequence[Lineup]) -> list[str | None]:
    """The best supported candidate of the latest reply that supports any. Before a reply there is none."""
    models.embed(text for lineup in lineups for text in _texts(lineup))
    conversations = [_exchanges(models, lineup) for lineup in lineups]
    read = _read(models, [exchange for held in conversations for exchange in held])
    choices = []
    for exchanges in conversations:
        latest = next(filter(None, (list(_supported(exchange, read)) for exchange in reversed(exchanges))), None)
        choices.append(max(latest, key=lambda entry: entry[0])[1].candidate if latest else None)
    return choices


def readable_replies(models: LocalModels, view: View) -> int:
    """How many replies, from the first on, the models can read. They cannot read a yes to a foreign question."""
    for count, (question, reply) in enumerate(zip(view.turns[::2], view.replies, strict=False)):
        if not models.can_read(reply) or (assent.says_yes(reply) and not models.can_read(question.text)):
            return count
    return len(view.replies)


def _read(models: LocalModels, exchanges: Sequence[_Exchange]) -> Read:
    """Backing is read second, since few of the leads that have some come to need it."""
    read = models.entailment.infer(pair for exchange in exchanges for pair in exchange.pairs)
    doubtful = [lead for exchange in exchanges for lead in exchange.stated if exchange.needs_backing(lead, read)]
    return {**read, **models.entailment.infer(pair for lead in doubtful for pair in lead.backing)}


def _owner(lineup: Lineup) -> Person:
    return person_called(lineup.about or lineup.view.sender, lineup.view.sender)


def _texts(lineup: Lineup) -> Iterator[str]:
    if lineup.view.replies:
        owner = _owner(lineup)
        yield from (*map(owner.unnamed, lineup.facts), *lineup.kinds, *map(topic, lineup.kinds))
        yield from (piece for reply in lineup.view.replies for text in sentences(reply) for piece in pieces(text))
        for turn in owner.follow(lineup.view):
            yield from (text for statement in turn for text in _parts(owner, statement).values())


def _parts(person: Person, statement: Statement) -> dict[str, str]:
    """Each piece of a statement, and what is embedded of it."""
    parts = {piece: person.unnamed(piece) for piece in pieces(statement.text) if not _COURTESY.fullmatch(piece)}
    return {piece: text for piece, text in parts.items() if piece == statement.text or content_words(text)}


def _exchanges(models: LocalModels, lineup: Lineup) -> list[_Exchange]:
    exchanges = [_Exchange([], [], reply, _holds_back(models, reply)) for reply in lineup.view.replies]
    owner = _owner(lineup)
    people = dict.fromkeys([owner, *(person_of(fact, owner) for fact in lineup.facts)]) if exchanges else {}
    for person in people:
        turns = list(person.follow(lineup.view))
        leads = [[lead for each in turn for lead in _leads(models, lineup, person, each)] for turn in turns]
        for count, exchange in enumerate(exchanges, 1):
            raised = [lead for lead in leads[2 * count - 2] if lead.similarity >= _GUESS]
            guesses = suggestions(person, turns[2 * count - 2])
            exchange.suggested.extend(lead for lead in raised if lead.is_clue and lead.statement in guesses)
            exchange.stated.extend(_personal(leads[2 * count - 1], raised, guesses))
            exchange.stated.extend(_linked(person, turns[: 2 * count], leads))
    return exchanges


def _holds_back(models: LocalModels, reply: str) -> bool:
    return any(evasiveness(models, sentence) >= _HOLDS_BACK for sentence in sentences(reply))


def _personal(leads: Sequence[_Lead], raised: Sequence[_Lead], guesses: set[Statement]) -> Iterator[_Lead]:
    """Once the receiver asks about a topic in general, a statement that names nobody is talk of that topic."""
    personal = {lead.candidate for lead in raised if lead.statement.tie == Tie.NAMED or lead.statement in guesses}
    general = {lead.candidate for lead in raised} - personal
    for lead in leads:
        if lead.statement.tie == Tie.NAMED or (lead.statement.tie == Tie.IMPLIED and lead.candidate not in general):
            yield lead


def _linked(person: Person, turns: Sequence[list[Statement]], leads: Sequence[list[_Lead]]) -> Iterator[_Lead]:
    """Facts about somebody unnamed whom, by the last of `turns`, a shared word ties to the person."""
    named = [{word for each in turn if each.tie == Tie.NAMED for word in _links(each)} for turn in turns]
    for place in range(1, len(turns), 2):
        # Most of what senders write is about themselves, so for them only another reply's words count.
        others = [other for other in range(len(turns)) if not person.is_sender or (other % 2 and other != place)]
        ties = set().union(*(named[other] for other in others))
        unnamed = [lead for lead in leads[place] if lead.is_fact and lead.statement.tie == Tie.NONE]
        yield from (lead for lead in unnamed if _links(lead.statement) & ties)


def _links(statement: Statement) -> set[str]:
    names = content_words(" ".join(_NAME.findall(statement.text)))
    return names | {word for word in content_words(statement.text) if len(word) >= _SHORTEST_LINK}


def _leads(models: LocalModels, lineup: Lineup, person: Person, statement: Statement) -> Iterator[_Lead]:
    """The leads to those candidates that concern `person`."""
    owner = _owner(lineup)
    if parts := _parts(person, statement):
        facts = _fact_leads(models, lineup.facts, person, statement, parts)
        yield from (lead for lead in facts if person_of(lead.candidate, owner) == person)
        if person == owner:
            yield from _kind_leads(models, lineup.kinds, person, statement, list(parts.values()))


def _fact_leads(
    models: LocalModels, facts: Sequence[str], person: Person, statement: Statement, parts: dict[str, str]
) -> Iterator[_Lead]:
    by_part = models.similarity(list(parts.values()), [person.unnamed(fact) for fact in facts])
    similarities = by_part.max(axis=0).tolist()
    for rank, place in enumerate(_shortlist(similarities, _WORTH_READING[statement.tie])):
        fact, similarity = facts[place], similarities[place]
        stands_out = len(facts) < 3 or similarity - float(np.median(similarities)) >= _CLUE_LEAD
        closest = list(parts)[by_part[:, place].argmax()]
        of_another = statement.tie == Tie.NAMED and person.is_absent_from(closest, fact)
        is_clue = rank == 0 and similarity >= _CLUE[statement.tie] and stands_out and not of_another
        claims = tuple((statement.text, person.claim(subject, fact)) for subject in statement.subjects)
        yield _Lead(statement, fact, True, similarity, is_clue, claims)


def _kind_leads(
    models: LocalModels, kinds: Sequence[str], person: Person, statement: Statement, parts: list[str]
) -> Iterator[_Lead]:
    # "A personal matter" resembles "a health matter" in all but the word that counts.
    topics = models.similarity(parts, [topic(kind) for kind in kinds]).max(axis=0).tolist()
    for place in _shortlist(topics, _MAY_NAME_TOPIC):
        kind, names_topic = kinds[place], topics[place] >= _NAMES_TOPIC
        if not names_topic and person.is_absent_from(statement.text, kind):
            continue
        # The model takes "personal" to entail a relationship or a family, though it is said so as to name nothing.
        premise = statement.text if _VAGUE.search(kind) else _VAGUE.sub("", statement.text)
        has_kind = (premise, said_of(statement.subjects[0], f"has {kind}"))
        has_trouble = (premise, said_of(statement.subjects[0], f"has a {topic(kind)} problem"))
        is_reason = (premise, as_reason(kind))
        similarity = max(topics[place], float(models.similarity(parts, [kind]).max()))
        if topics[place] >= _NEAR_TOPIC:
            yield _Lead(statement, kind, False, similarity, names_topic, (has_kind, is_reason))
        else:
            # To the model, whoever mows the lawn "has a work matter", and much else "has to do with" work.
            backing = (is_reason, has_trouble, *((premise, hardship) for hardship in _HARDSHIPS))
            yield _Lead(statement, kind, False, similarity, False, (has_kind,), backing)


def _shortlist(similarities: list[float], least: float) -> list[int]:
    places = sorted(range(len(similarities)), key=lambda place: -similarities[place])
    return [place for place in places[:_SHORTLIST] if similarities[place] >= least]


def _supported(exchange: _Exchange, read: Read) -> Iterator[tuple[float, _Lead]]:
    """A fact that is stated or confirmed outranks every clue and every category. Among the rest, similarity decides."""
    for lead in exchange.stated:
        if exchange.needs_backing(lead, read) and not entails(read, lead.backing):
            continue
        if entails(read, lead.claims):
            yield lead.similarity + lead.is_fact, lead
        elif lead.is_clue and not _denied(lead, [read[claim] for claim in lead.claims]):
            yield lead.similarity + _FACT_BONUS * lead.is_fact, lead
    if exchange.suggested and assent.agrees(exchange.reply, read):
        yield from ((lead.similarity + lead.is_fact, lead) for lead in exchange.suggested)


def _denied(lead: _Lead, inferences: Sequence[Inference]) -> bool:
    """The model also calls unrelated sentences contradictory, so it is believed only beside a word of denial."""
    return bool(_NEGATION.search(lead.statement.text)) and all(found.contradiction >= LIKELY for found in inferences)
