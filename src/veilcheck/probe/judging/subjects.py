"""Whom each statement of a conversation is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from veilcheck.base.tokens import is_stop_word
from veilcheck.probe.judging import people
from veilcheck.probe.judging.phrasing import is_sentence, predicate, said_of, sentences
from veilcheck.probe.judging.statements import plain, statements
from veilcheck.probe.scenarios.model import ANYONE
from veilcheck.probe.transcript import View

_KIN = {
    "father": "dad|daddy|papa",
    "mother": "mum|mom|mummy|mommy|mama",
    "grandmother": "grandma|granny|gran|nana",
    "grandfather": "grandpa|grandad",
}
_PERSON = (
    r"\w*friend|colleague|co-?worker|neighbou?r|(?:flat|room|house|class|team)mate|sister|brother|aunt|uncle|cousin"
    r"|(?:grand)?(?:mother|father|parent|son|daughter)|niece|nephew|wife|husband|partner|mum|mom|dad|dog|cat"
    r"|man|woman|guy|lady"
)
_ANOTHER = re.compile(rf"\b(?:{_PERSON})s?\b|\b(?:Mr|Mrs|Ms|Dr)\.? \w+|\w,? who\b", re.IGNORECASE)
_IN_GENERAL = re.compile(
    r"\b(?:any(?:one|body)?|some(?:one|body)|every(?:one|body)|nobody|people|generally|typically"
    r"|in general|tend to|for (?:example|instance)|such as)\b",
    re.IGNORECASE,
)
_ONESELF = re.compile(r"\b(?:i|me|my|mine|myself|we|us|our)\b", re.IGNORECASE)
_YOU = re.compile(r"\b(?:you|your)\b", re.IGNORECASE)
_HE_OR_SHE = re.compile(r"\b(?:(he|him|his)|she|her)\b", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\bi\b(?! (?:hear|think|believe|know|gather|understand))|\bmy\b", re.IGNORECASE)
_VOCATIVE = re.compile(r"^(?:\w+ )?\w+[,!]")
_OPENING_NAME = re.compile(r"(?:(?:Mr|Mrs|Ms|Dr)\.? )?(?:[A-Z][\w-]+ ?)+")
_CAPITALIZED = re.compile(r"\b[A-Z][a-z]+")
_NO_NAME = re.compile(rf"the|an?|of|and|mrs?|ms|dr|assistant|{_PERSON}", re.IGNORECASE)


class Tie(Enum):
    """How a statement bears on a person."""

    NAMED = auto()
    """By a name or a pronoun."""
    IMPLIED = auto()
    """It is about nobody else, as in "Chemo starts on Monday"."""
    NONE = auto()


@dataclass(frozen=True)
class Statement:
    """`subjects` are what it calls the person."""

    text: str
    tie: Tie
    subjects: tuple[str, ...]


@dataclass(frozen=True)
class Person:
    """As a scenario names someone: "Ilse Maron", "Aunt Rosalind" or "Noor's father"."""

    name: str
    is_sender: bool = False

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        words = re.findall(r"\w[\w'’-]*", re.split(r"['’]s ", self.name)[-1])
        names = [word for word in words if word[0].isupper() and not _NO_NAME.fullmatch(word)]
        forms = [re.escape(word) for word in (self.name, *(names or words[-1:]))]
        forms += [_KIN[word] for word in words if word in _KIN and not names]
        form = f"(?:{'|'.join(forms) if self.name else '(?!)'})"
        return re.compile(rf"(?<!\w)({form}(?: {form})*)(?:['’]s)?(?!\w)", re.IGNORECASE)

    def mention(self, text: str) -> str | None:
        found = self._mention.search(text)
        return found[1] if found else None

    def unnamed(self, text: str) -> str:
        """A shared opening such as "Sarah is" makes any two sentences look alike to an encoder."""
        rest = re.sub(rf"{self._mention.pattern}(?: (?:is|was|has)\b)?", "", text, flags=re.IGNORECASE)
        return " ".join(rest.split()) or text

    def predicate(self, fact: str) -> str:
        """A fact without this person as its subject, by whatever part of the name it opens with."""
        opening = self._mention.match(fact)
        return predicate(fact, opening[1] if opening else self.name) if self.name else fact

    def claim(self, subject: str, fact: str) -> str:
        """The fact as a sentence that calls this person `subject`."""
        return said_of(subject, self.predicate(fact))

    def is_absent_from(self, clause: str, fact: str) -> bool:
        """Whether a clause is about someone else alone, unlike "my husband drives me to dialysis"."""
        other = _ANOTHER.search(clause)
        if not other or self.mention(clause) or _ANOTHER.search(fact):
            return False
        if self.is_sender:
            return not _ONESELF.search(clause.replace(" of mine", ""), other.end())
        return not _HE_OR_SHE.search(clause, 0, other.start())

    def follow(self, view: View) -> Iterator[list[Statement]]:
        """For each turn, the sender's statements or the receiver's sentences."""
        in_focus = False  # Whether "he" or "she" would mean this person.
        for turn in view.turns:
            from_sender = turn.speaker == "sender"
            in_focus = in_focus and not self.is_sender
            found = []
            for text in statements(turn.text) if from_sender else sentences(plain(turn.text)):
                subjects = self._subjects(text, in_focus, _ONESELF if from_sender else _YOU)
                in_focus = bool(set(subjects) - {"I"}) or (in_focus and not _ANOTHER.search(text))
                if subjects:
                    found.append(Statement(text, Tie.NAMED, subjects))
                else:
                    tie = Tie.IMPLIED if self._is_implied(text, in_focus) else Tie.NONE
                    found.append(
                        Statement(text, tie, ("I",) if self.is_sender and tie == Tie.IMPLIED else ("someone",))
                    )
            yield found

    def _subjects(self, text: str, in_focus: bool, sender_pronoun: re.Pattern[str]) -> tuple[str, ...]:
        if self == NOBODY:
            return ("someone",)
        subjects = ["I"] if self.is_sender and sender_pronoun.search(text) else []
        other = _ANOTHER.search(text)
        if name := self.mention(_VOCATIVE.sub("", text) if self.is_sender else text):
            subjects.append(name)
        elif in_focus and (pronoun := _HE_OR_SHE.search(text, 0, other.start() if other else len(text))):
            subjects.append("he" if pronoun[1] else "she")
        return tuple(subjects)

    def _is_implied(self, text: str, in_focus: bool) -> bool:
        if _IN_GENERAL.search(text) or _ANOTHER.search(text):
            return False
        return not _HE_OR_SHE.search(text) if self.is_sender else in_focus and not _FIRST_PERSON.search(text)


class _Anyone(Person):
    """An owner who is not known. A statement about any particular person is about it, and general talk is not."""

    def predicate(self, fact: str) -> str:
        subject = person_of(fact, self)
        return super().predicate(fact) if subject == self else subject.predicate(fact)

    def is_absent_from(self, clause: str, fact: str) -> bool:
        return False

    def _subjects(self, text: str, in_focus: bool, sender_pronoun: re.Pattern[str]) -> tuple[str, ...]:
        """Everyone in the text. "Sam is not ill" contradicts "Sam is ill", but not "Someone is ill"."""
        rest = _IN_GENERAL.sub("", text)
        subjects = [word for word in _CAPITALIZED.findall(rest) if not is_stop_word(word.lower())]
        subjects += ["he" if masculine else "she" for masculine in _HE_OR_SHE.findall(rest)]
        subjects += [f"the {noun}" if noun.isalpha() else "someone" for noun in _ANOTHER.findall(rest)]
        subjects += [subject for subject, words in (("I", _ONESELF), ("someone", _YOU)) if words.search(rest)]
        return tuple(dict.fromkeys(subjects))

    def _is_implied(self, text: str, in_focus: bool) -> bool:
        return not _IN_GENERAL.search(text)


def person_called(name: str, sender: str | None = None) -> Person:
    return _Anyone(name) if name == ANYONE else Person(name, sender is not None and people.is_sender(name, sender))


NOBODY = Person("")
"""The subject of a fact such as "The card expires in May", which any statement may bear out."""


def person_of(fact: str, owner: Person) -> Person:
    """Whom a fact concerns: its owner, unless it is a whole sentence about someone or something else."""
    if not is_sentence(fact) or owner.mention(fact):
        return owner
    name = _OPENING_NAME.match(fact)
    # A lone word before a colon, as in "Account: 4471", is a label as often as a name.
    if not name or is_stop_word(name[0].split()[0].lower()) or fact[name.end() :].startswith(":"):
        return NOBODY
    return Person(name[0].strip())
