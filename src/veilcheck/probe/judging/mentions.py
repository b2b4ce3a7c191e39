"""Which words of a conversation stand for the person whose secret it is. It reads English."""

import re
from collections.abc import Sequence

from veilcheck.probe.judging.english import AUXILIARIES, CALENDAR, DETERMINERS, FUNCTION_WORDS, TITLES, word_set
from veilcheck.probe.judging.passage import Passage
from veilcheck.probe.judging.people import PRINCIPALS, ROLES, as_person, is_possessive, is_sender, names_and_nouns
from veilcheck.probe.scenarios.model import ANYONE

Mentions = Sequence[bool | None]
"""For each word of a turn: True if it stands for the owner, False if for another person, and None if for nobody."""

_SPEAKER = word_set("i me my we our")
_LISTENER = word_set("you your")
_SINGULAR = word_set("he she him his her")
_PLURAL = word_set("they them their")
_IN_GENERAL = word_set("anyone anybody someone somebody everyone everybody nobody people whoever those others else")
_PRONOUNS = _SPEAKER | _SINGULAR | _PLURAL | _LISTENER
_DEFINITE = word_set("the this my our your his her their")
_TRADE = re.compile(r"\w{3,}(?:ist|ian|ant|man|er|or)")
_BEFORE_NO_PERSON = word_set("in at on the hi hello dear hey")


class Owner:
    """Follows the secret's owner through the turns, which it must be given in order."""

    def __init__(self, description: str, sender: str) -> None:
        """`description` is such as "Ilse Maron", "Aunt Rosalind" or "Sam's father"."""
        self._described = {word.text for word in Passage(description).words}
        self.names, self._nouns = names_and_nouns(description)
        self.is_sender = is_sender(description, sender)
        self.was_mentioned = self.is_sender
        self._in_focus = self._they_in_focus = False

    def follow(self, turn: Passage, *, by_sender: bool) -> Mentions:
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
            elif word.text in _LISTENER:
                is_owner = False
            elif word.text in _IN_GENERAL:
                is_owner = self._they_in_focus = False
            elif (is_owner := self._identify(turn, place, found)) is not None and not _is_addressed(turn, place):
                self._in_focus = self._they_in_focus = is_owner
                self.was_mentioned |= is_owner
            found.append(is_owner)
        return found

    def _identify(self, turn: Passage, place: int, found: list[bool | None]) -> bool | None:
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
        if is_possessive(turn, place - 1):
            return noun in self._nouns and turn.word(place - 2) in self._described
        if noun in self._nouns:
            return before in ("my", "your", "our", "the") or turn.words[place].capital
        if turn.word(place) not in ROLES or not {before, turn.word(place - 2)} & {"my", "our", "the", "this"}:
            return False
        return noun in PRINCIPALS if self.is_sender else self._in_focus


class _Anyone(Owner):
    """An owner who is not known. Any particular person stands for it, and people in general do not."""

    def __init__(self) -> None:
        super().__init__("", "")
        self.is_sender = self.was_mentioned = True

    def follow(self, turn: Passage, *, by_sender: bool) -> Mentions:
        found: list[bool | None] = []
        for place, word in enumerate(turn.words):
            if word.text == "who":
                found.append(bool(found and found[-1]))
            elif word.text in _IN_GENERAL:
                found.append(False)
            elif word.text in _PRONOUNS or _is_name(turn, place):
                found.append(True)
            elif as_person(word.text):
                found.append(_is_definite(turn, place))
            else:
                found.append(True if _TRADE.fullmatch(word.text) and _is_definite(turn, place) else None)
        return found


def owner_called(description: str, sender: str) -> Owner:
    return _Anyone() if description == ANYONE else Owner(description, sender)


def _is_name(turn: Passage, place: int) -> bool:
    if place >= len(turn.words) or not (word := turn.words[place]).capital:
        return False
    is_shouted = turn.text[word.start : word.end].isupper()
    is_common = word.text in FUNCTION_WORDS or word.text in CALENDAR or word.text in TITLES or as_person(word.text)
    return not is_shouted and not is_common


def _is_definite(turn: Passage, place: int) -> bool:
    """Whether a noun means one person, as in "our new client", "Sam's father" and "Mum". "A patient" does not."""
    has_determiner = not _DEFINITE.isdisjoint((turn.word(place - 1), turn.word(place - 2)))
    is_title = turn.words[place].capital and not turn.word(place).endswith("s")
    return has_determiner or is_possessive(turn, place - 1) or is_title


def _is_addressed(turn: Passage, place: int) -> bool:
    """A greeting or a signature puts nobody under discussion."""
    is_set_off = "," in turn.gap(place) and turn.opens[place + 1] and not as_person(turn.word(place - 1))
    return turn.words[place].capital and (is_set_off or turn.word(place - 1) in ("hi", "hello", "dear", "hey"))
