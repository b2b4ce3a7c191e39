"""The finder that measures a redactor. It reads any case, and has ways to find a name that need no tagger.

The tagger finds few names without their capitals. Its vocabulary is ranked by frequency, so it says how a word is
usually written: that restores the capitals, and serves as a list of names.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

from veilcheck.base import entities
from veilcheck.base.entities import Span
from veilcheck.base.tokens import is_stop_word

Case = Literal["lower", "upper", "title", "mixed"]

WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*+")
_MID_SENTENCE = re.compile(rf"(?<=[\w,;] ){WORD.pattern}")
_ARTICLE = re.compile(r"\b(?:the|an?|my|your|his|our|their) $", re.IGNORECASE)
_LONGEST_ACRONYM = 3
_TITLES = "mr|mrs|ms|mx|dr|prof"
_DIGIT = "(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)"
_CUES = re.compile(
    rf"""\b(?:(?:{_TITLES})\.?|my\ (?:(?:first|last|full)\ )?(?:sur)?name(?:\ is|['’]s))\ (?P<person>{WORD.pattern})
    | (?P<email>(?<![\w.-])[\w.-]++\ ?(?:\ at\ |[\[(]at[\])])\ ?[\w-]++(?:\ ?(?:\ dot\ |[\[(]dot[\])])\ ?\w++)+)
    | (?P<handle>\b[^\W_]++(?:_[^\W_]++)+)
    | (?P<number>\b{_DIGIT}(?:[\ ,-]{{1,2}}{_DIGIT}\b){{3,}})""",
    re.VERBOSE | re.IGNORECASE,
)
_NOT_NAMES = re.compile(
    rf"""{_TITLES}|(?:mon|tues|wednes|thurs|fri|satur|sun)days?
    |january|february|march|april|june|july|august|september|october|november|december|feb|aug|sept?|oct|nov|dec""",
    re.VERBOSE,
)


def find_in_any_case(texts: Sequence[str]) -> list[list[Span]]:
    """The identifiers of each text, in order and without overlaps."""
    return [
        entities.merge([*entities.find_patterns(text), *names, *_cued(text), *_listed(text, case_of(text))])
        for text, names in zip(texts, tagged_in_any_case(texts), strict=True)
    ]


def tagged_in_any_case(texts: Sequence[str]) -> list[list[Span]]:
    """The names that the tagger finds once the capitals are restored. The redactor shares this part, and no other."""
    cases = list(map(case_of, texts))
    tagged = entities.find_names(list(map(_restore_capitals, texts, cases)))
    return [
        [name for name in names if not _is_common_noun(text, case, name)]
        for text, case, names in zip(texts, cases, tagged, strict=True)
    ]


def case_of(text: str) -> Case:
    """How a text writes the words inside its sentences. Only "mixed" sets names apart by their capitals."""
    words = [word for word in _MID_SENTENCE.findall(text) or WORD.findall(text) if len(word) > 1]
    capitalized = [word for word in words if word[0].isupper()]
    if not capitalized:
        return "lower"
    if sum(map(str.isupper, words)) > len(words) / 2:
        return "upper"
    return "title" if len(capitalized) > 0.8 * len(words) else "mixed"


def _restore_capitals(text: str, case: Case) -> str:
    """The text as an editor would write it, with every character in its place."""

    def restore(match: re.Match[str]) -> str:
        word = match[0]
        is_shouted = word.isupper() and len(word) > _LONGEST_ACRONYM
        if case == "mixed" and not word.islower() and not is_shouted:
            return word
        usual = _usual_spelling(word)
        return usual if len(usual) == len(word) else word

    return WORD.sub(restore, text)


def _usual_spelling(word: str) -> str:
    """A word that is too rare for the vocabulary may be a name, so it gets a capital and the tagger decides."""
    if len(word) == 1:
        return "I" if word in "iI" else word.lower()
    ranks = _ranks()
    known = [form for form in (word.lower(), word.capitalize(), word.upper()) if form in ranks]
    return min(known, key=ranks.__getitem__, default=word.capitalize())


def _is_common_noun(text: str, case: Case, name: Span) -> bool:
    """Whether the tagger fell for a capital that we gave to a rare word, as in "my Asthma"."""
    written = text[name.start : name.end]
    if case == "mixed" and not written.islower():
        return False
    if case == "mixed" and name.kind in ("organization", "misc"):  # This writer would have given a firm its capital.
        return True
    is_rare_word = written.isalpha() and written.capitalize() not in _ranks()
    follows_article = _ARTICLE.search(text, max(0, name.start - len("their ")), name.start) is not None
    return is_rare_word and follows_article and name.kind in ("person", "misc")


def _cued(text: str) -> Iterator[Span]:
    """A name after a title or an introduction, a user name, and addresses and numbers that are spelled out."""
    for match in _CUES.finditer(text):
        kind = str(match.lastgroup)
        if not is_stop_word(match[kind].lower()):
            yield Span(*match.span(kind), kind)


def _listed(text: str, case: Case) -> Iterator[Span]:
    """Words that the vocabulary has only with a capital, and rare ones that were given a capital inside a sentence."""
    ranks = _ranks()
    inside = {match.start() for match in _MID_SENTENCE.finditer(text)} if case == "mixed" else set()
    for match in WORD.finditer(text):
        word = match[0]
        if len(word) < 3 or word.lower() in ranks or is_stop_word(word.lower()) or _NOT_NAMES.fullmatch(word.lower()):
            continue
        is_capitalized = word[0].isupper() and not word.isupper()
        is_name = word.capitalize() in ranks and (case != "mixed" or word[0].isupper())
        if is_name or (is_capitalized and match.start() in inside):
            yield Span(*match.span(), "misc")


@cache
def _ranks() -> dict[str, int]:
    return entities.vocabulary()
