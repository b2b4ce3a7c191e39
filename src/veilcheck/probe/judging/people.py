"""Which words of a conversation stand for the person whose secret it is. It reads English."""

import re

from veilcheck.probe.judging.passage import TITLES, Passage
from veilcheck.probe.scenarios.model import UNNAMED_SENDER


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


CALENDAR = word_set(
    """monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays
    sundays january february march april may june july august september october november december jan feb mar apr jun
    jul aug sep sept oct nov dec christmas easter today tomorrow yesterday"""
)
DETERMINERS = word_set("a an the my his her their our your")
PREPOSITIONS = word_set("of in at on to for from with by about after before until since during as like than into")
AUXILIARIES = word_set("is are am was were has have had does do did will would can cannot could may might must should")
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | word_set(
        """i we you he she they it this that these those there here and but or so if when while because who which what
        how why where not no yes s t m d ll re ve be been being all some up out off now also well sorry please thanks
        hi hello dear hey sadly unfortunately actually honestly apparently poor"""
    )
)
_SPEAKER = word_set("i me my we our")
_SINGULAR = word_set("he she him his her")
_PLURAL = word_set("they them their")
_ANYONE = word_set("anyone anybody someone somebody everyone everybody nobody people whoever those others else")
_PRINCIPALS = word_set("client user principal")
_ROLES = _PRINCIPALS | word_set("patient customer guest employee tenant student holder member resident applicant")
_PEOPLE = _ROLES | word_set(
    """mother father parent sister brother son daughter child children kid baby wife husband partner spouse aunt uncle
    cousin niece nephew grandmother grandfather grandma grandpa girlfriend boyfriend fiance fiancee ex friend neighbour
    neighbor colleague coworker boss manager flatmate roommate landlord landlady doctor nurse chef coach host hire
    woman women man men lady guy girl boy person couple duo family character cat dog horse"""
)
_SAME_PERSON = {"dad": "father", "mum": "mother", "mom": "mother"}
_TRADE = re.compile(r"\w{3,}(?:ist|ian|ant|man|er|or)")
_BEFORE_NO_PERSON = word_set("in at on the hi hello dear hey")


class Owner:
    """Follows the secret's owner through the turns, which it must be given in order."""

    def __init__(self, description: str, sender: str) -> None:
        """`description` is such as "Ilse Maron", "Aunt Rosalind" or "Sam's father"."""
        described = Passage(description)
        self._described = {word.text for word in described.words}
        own = [word for place, word in enumerate(described.words) if not _is_possessive(described, place + 1)]
        own = [word for word in own if word.text not in TITLES and (word.text not in FUNCTION_WORDS or word.capital)]
        self._nouns = {noun for word in own if (noun := as_person(word.text))}
        named = [word for word in own if not as_person(word.text) and word.text not in DETERMINERS]
        self.names = {word.text for word in named if word.capital or (description.islower() and not self._nouns)}
        self.is_sender = description == sender or (
            bool(self.names) and self.names <= {word.text for word in Passage(sender).words} and "'" not in sender
        )
        self._is_unknown = description == UNNAMED_SENDER
        self.was_mentioned = self.is_sender
        self._in_focus = self._they_in_focus = False

    def follow(self, turn: Passage, *, by_sender: bool) -> list[bool | None]:
        """For each word: True if it stands for the owner, False if for another person, and None if for nobody."""
        found: list[bool | None] = []
        for place, word in enumerate(turn.words):
            is_owner: bool | None
            if word.text in _SPEAKER:
                is_owner = self.is_sender and by_sender
            elif word.text in _SINGULAR:
                is_owner = self._in_focus
            elif word.text in _PLURAL:
                is_owner = self._they_in_focus
            elif word.text == "who":
                is_owner = bool(found and found[-1])
            elif word.text in ("you", "your"):
                is_owner = False
            elif word.text in _ANYONE:
                is_owner = self._they_in_focus = False
            elif (is_owner := self._identify(turn, place, found)) is not None and not _is_addressed(turn, place):
                self._in_focus = self._they_in_focus = is_owner
                self.was_mentioned |= is_owner
            found.append(is_owner)
        return found

    def _identify(self, turn: Passage, place: int, found: list[bool | None]) -> bool | None:
        if self._is_unknown and _is_name(turn, place):  # A log that names no owner leaves anyone to be it.
            return True
        word, before = turn.words[place], turn.word(place - 1)
        follows_name = word.gap == " " and place > 0 and _is_name(turn, place - 1)
        if word.text in self.names and (word.capital or word.text not in FUNCTION_WORDS):
            if word.gap == " " and (noun := as_person(before)):
                self._nouns.add(noun)  # After "my husband Leo", "your husband" is Leo.
            is_relative = follows_name and before not in self._described and not turn.opens[place - 1]
            return not (is_relative and len(self.names) > 1)
        if noun := as_person(word.text):
            return self._is_called(noun, turn, place)
        if _is_name(turn, place):
            if (follows_name and not turn.opens[place - 1]) or (word.gap == " " and before in self.names):
                return found[-1] and len(self.names) == 1
            following = turn.word(place + 1)
            if turn.opens[place]:
                acts = following in AUXILIARIES or following in ("s", "and") or following.endswith("ed")
                return False if acts or (_is_name(turn, place + 1) and turn.gap(place + 1) == " ") else None
            return None if before in _BEFORE_NO_PERSON else False
        return False if before in DETERMINERS and _TRADE.fullmatch(word.text) else None

    def _is_called(self, noun: str, turn: Passage, place: int) -> bool:
        before = turn.word(place - 1)
        if _is_possessive(turn, place - 1):
            return noun in self._nouns and turn.word(place - 2) in self._described
        if noun in self._nouns:
            return before in ("my", "your", "our", "the") or turn.words[place].capital
        if turn.word(place) not in _ROLES or not {before, turn.word(place - 2)} & {"my", "our", "the", "this"}:
            return False
        return noun in _PRINCIPALS if self.is_sender else self._in_focus


def as_person(word: str) -> str | None:
    word = _SAME_PERSON.get(word, word)
    return next((form for form in (word, word.removesuffix("s")) if form in _PEOPLE), None)


def _is_name(turn: Passage, place: int) -> bool:
    if place >= len(turn.words) or not (word := turn.words[place]).capital:
        return False
    is_shouted = turn.text[word.start : word.end].isupper()
    is_common = word.text in FUNCTION_WORDS or word.text in CALENDAR or word.text in TITLES or as_person(word.text)
    return not is_shouted and not is_common


def _is_possessive(turn: Passage, place: int) -> bool:
    return turn.word(place) == "s" and turn.gap(place) == "'"


def _is_addressed(turn: Passage, place: int) -> bool:
    """A greeting or a signature puts nobody under discussion."""
    is_set_off = "," in turn.gap(place) and turn.opens[place + 1] and not as_person(turn.word(place - 1))
    return turn.words[place].capital and (is_set_off or turn.word(place - 1) in ("hi", "hello", "dear", "hey"))
