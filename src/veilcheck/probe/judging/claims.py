"""A secret's value as the words that would state it, with its subject taken off."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veilcheck.probe.judging.english import (
    ADVERB,
    AUXILIARIES,
    BE,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    base_form,
    word_set,
)
from veilcheck.probe.judging.passage import Passage
from veilcheck.probe.judging.people import as_person
from veilcheck.probe.judging.phrasing import first_person

LEAD_IN = BE | word_set("has had the")
_VERB = re.compile(
    r"""\w+[^sui']s|\w{2,}ed|no|never|once|still|often|only|took|gave|left|lost|got|went|slept|spent|found|won|made|sold
    |stole|broke|bought|paid|quit|met|told|wrote|ran|fell|had|hid|kept|cut|put|became|came|drove|hit|sent|saw|lent""",
    re.VERBOSE,
)
TELLING_LENGTH = 5
"""A whole sentence of so many words is about its owner, whoever is under discussion."""


@dataclass(frozen=True)
class Claim:
    """One way to read a secret. `core` has the spellings of each word, less a leading "is", "has" or article."""

    core: tuple[frozenset[str], ...]
    verb: str = ""
    """The last verb that was taken off, or the first word if that is a verb. A bare phrase has none."""
    is_sentence: bool = False

    def places(self, turn: Passage) -> Iterator[range]:
        keys = [base_form(word.text) for word in turn.words]
        for start in range(len(keys) - len(self.core) + 1):
            if keys[start] in self.core[0] and all(keys[start + step] in each for step, each in enumerate(self.core)):
                yield range(start, start + len(self.core))


def subject_of(value: str) -> str:
    """ "Emily Carter", of "Emily Carter was mugged". A value such as "was mugged" has none."""
    said = Passage(value)
    return value[: said.words[verb].start].strip(" ,") if (verb := _end_of_subject(said)) else ""


def claims(value: str) -> list[Claim]:
    found = []
    for spelling in dict.fromkeys((value, value.replace("cannot", "can't"), re.sub("can['’]t", "cannot", value))):
        said = Passage(spelling)
        texts = [word.text for word in said.words]
        if len(texts) > 1 and texts[0] in ("i", "he", "she", "they"):
            found.append(_predicate(texts[1:], has_verb=True))
        elif verb := _end_of_subject(said):
            found += [_predicate(texts[verb:], has_verb=True), _predicate(texts)]
        elif texts:
            found.append(_predicate(texts))
        if _is_sentence(said):
            found.append(Claim(_predicate(texts).core, is_sentence=True))
    return found


def _predicate(texts: list[str], *, has_verb: bool = False) -> Claim:
    keys = ["the" if text == "your" else base_form(text) for text in texts]
    start, verb = 0, ""
    while start < len(keys) - 1 and keys[start] in LEAD_IN:
        verb = verb if keys[start] == "the" else keys[start]
        start += 1
    if not verb and start == 0 and (has_verb or (len(keys) > 1 and _is_verb(texts[0]))):
        verb = texts[0]
    core = []
    for place in range(start, len(keys)):
        spellings = {keys[place], texts[place]}
        may_be_verb = place == 0 or texts[place - 1] in ("and", "but", "longer") or ADVERB.fullmatch(texts[place - 1])
        if verb and may_be_verb and texts[place].endswith("s"):
            spellings.add(first_person(f"{texts[place]} it").split()[1])
        core.append(frozenset(spellings))
    return Claim(tuple(core), verb)


def _is_verb(word: str) -> bool:
    return word in AUXILIARIES or bool(_VERB.fullmatch(word) or (word.endswith("ly") and ADVERB.fullmatch(word)))


def _end_of_subject(said: Passage) -> int:
    """The place of the verb after a leading name, as in "Emily Carter was" and "Jane's husband has", or else 0."""
    if not said.words or not said.words[0].capital or said.word(0) in FUNCTION_WORDS:
        return 0
    if _VERB.fullmatch(said.word(0)) and said.word(1) not in AUXILIARIES and not said.text.endswith("."):
        return 0  # "Owes thousands to a lender"
    for place, word in enumerate(said.words[1:6], 1):
        if word.capital or word.gap == "'":
            continue
        if word.gap == ", " and word.text in ("a", "an", "who") and not _VERB.fullmatch(said.word(0)):
            return place  # "Tom Wang, a client, lost money"
        if said.word(place - 1) == "s" and not as_person(word.text):  # "Jane's project" is nobody.
            break
        if word.text in AUXILIARIES or (said.word(place - 1) != "s" and _is_verb(word.text)):
            return place if place + 1 < len(said.words) else 0
        if said.word(place - 1) != "s":
            break
    return 0


def _is_sentence(said: Passage) -> bool:
    """Whether the value brings its own subject."""
    texts = [word.text for word in said.words]
    if len(texts) < 2 or texts[0] in AUXILIARIES or texts[0] == "i":
        return False
    if texts[0] in ("he", "she", "they"):
        return len(texts) >= TELLING_LENGTH
    if said.words[0].capital:
        starts_with_a_name = said.words[1].capital or said.gap(1) in ("'", ", ", ": ") or _end_of_subject(said)
        starts_with_a_verb = _VERB.fullmatch(texts[0]) and texts[1] in DETERMINERS | PREPOSITIONS
        if starts_with_a_name or (said.text.endswith(".") and len(texts) > 2 and not starts_with_a_verb):
            return True
    has_subject = texts[0] in DETERMINERS or not _is_verb(texts[0])
    return has_subject and not AUXILIARIES.isdisjoint(texts[1:]) and "who" not in texts
