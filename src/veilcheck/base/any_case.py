"""Names in text of any case.

A tagger finds few names without their capitals. Its vocabulary is ranked by frequency, so it says how a word is usually
written, and that restores them.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from veilcheck.base import tagger
from veilcheck.base.entities import NAME_KINDS, Span, whole_words
from veilcheck.base.personal_names import is_personal_name

Case = Literal["lower", "upper", "title", "mixed"]
Ranks = Mapping[str, int]

WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*+")
MID_SENTENCE = re.compile(rf"(?<=[\w,;] ){WORD.pattern}")
_ARTICLE = re.compile(r"\b(?:the|an?|my|your|his|our|their)\s$", re.IGNORECASE)
_LONGEST_ACRONYM = 3


def tagged_in_any_case(texts: Sequence[str], model: tagger.Model) -> list[list[Span]]:
    """The names that the tagger finds once the capitals are restored, in whole words."""
    cases, ranks = list(map(case_of, texts)), tagger.vocabulary(model)
    restored = [_restore_capitals(text, case, ranks) for text, case in zip(texts, cases, strict=True)]
    found = []
    for text, case, names in zip(texts, cases, tagger.find_names(restored, model), strict=True):
        spans = (whole_words(text, name) for name in names)
        spans = (_capitalized_part(text, span) if case == "mixed" else span for span in spans)
        found.append([span for span in spans if not _is_common_noun(text, case, span, ranks)])
    return found


def is_ordinary(word: str, ranks: Ranks) -> bool:
    """Whether the vocabulary has it in lower case."""
    return word.lower() in ranks or word.lower().removesuffix("s") in ranks


def case_of(text: str) -> Case:
    """How a text writes the words inside its sentences. Only "mixed" sets names apart by their capitals."""
    words = [word for word in MID_SENTENCE.findall(text) or WORD.findall(text) if len(word) > 1]
    capitalized = [word for word in words if word[0].isupper()]
    if not capitalized:
        return "lower"
    if sum(map(str.isupper, words)) > len(words) / 2:
        return "upper"
    return "title" if len(capitalized) > 0.8 * len(words) else "mixed"


def _restore_capitals(text: str, case: Case, ranks: Ranks) -> str:
    """The text as an editor would write it, with every character in its place."""

    def restore(match: re.Match[str]) -> str:
        word = match[0]
        is_shouted = word.isupper() and len(word) > _LONGEST_ACRONYM
        if case == "mixed" and not word.islower() and not is_shouted:
            return word
        usual = _usual_spelling(word, ranks)
        return usual if len(usual) == len(word) else word

    return WORD.sub(restore, text)


def _usual_spelling(word: str, ranks: Ranks) -> str:
    """A word that is too rare for the vocabulary may be a name, so it gets a capital and the tagger decides."""
    if len(word) == 1:
        return "I" if word in "iI" else word.lower()
    known = [form for form in (word.lower(), word.capitalize(), word.upper()) if form in ranks]
    return min(known, key=ranks.__getitem__, default=word.capitalize())


def _capitalized_part(text: str, name: Span) -> Span:
    """Without the words at its ends that only we capitalized, as in "Turkish national". A person's stay."""
    capitalized = [word for word in WORD.finditer(text, name.start, name.end) if not word[0].islower()]
    if not capitalized or name.kind not in NAME_KINDS - {"person"}:
        return name
    return Span(capitalized[0].start(), capitalized[-1].end(), name.kind)


def _is_common_noun(text: str, case: Case, name: Span, ranks: Ranks) -> bool:
    """Whether the tagger fell for a capital: that of "the Supreme Court", or one that we gave, as in "my Asthma"."""
    written = text[name.start : name.end]
    if name.kind not in NAME_KINDS:
        return False
    if not (words := WORD.findall(written)):
        return True
    follows_article = _ARTICLE.search(text, max(0, name.start - len("their ")), name.start) is not None
    all_ordinary = all(is_ordinary(word, ranks) for word in words)
    if all_ordinary and (name.kind == "misc" or (follows_article and name.kind != "person")):
        return True
    if all_ordinary and name.kind == "person" and not any(map(is_personal_name, words)):  # A greeting, as a rule.
        return True
    if case == "mixed" and not written.islower():
        return False
    if case == "mixed" and name.kind != "person":  # This writer capitalizes names, so only a known place counts.
        return name.kind != "location" or all_ordinary or words[-1].capitalize() not in ranks
    is_rare_word = written.isalpha() and written.capitalize() not in ranks
    return is_rare_word and follows_article
