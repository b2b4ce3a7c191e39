"""Tells a tool's refusals and error messages from its rewritten texts, in any language.

Such non-answers share nothing with their originals, so a corpus full of them would pass for private. They give
themselves away by resembling each other where their sources do not. A lone one is scored: it cannot hide what the other
rows leak, while a text that is wrongly left out could.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from veilcheck.base.matching import ngrams, pieces
from veilcheck.base.rewriter import Outcome, Status
from veilcheck.base.tokens import tokenize

Row = tuple[str, tuple[str, ...]]
"""A text, and its sources: the texts that it should be a version of."""

_FEWEST_SOURCES = 3
_PHRASE = 4
_OPENING = 600
"""Characters of a text that are compared with the others."""
_KEPT_WORDS = 0.4
_COMMON_WORD = 0.25
"""A word that a larger share of the sources hold says little about any one."""
_PLACEHOLDER = re.compile(r"[\[<{][\w ]{1,30}[]>}]")
_SERIAL_NUMBER = re.compile(r"\b[^\W\d]*+\d\w*", re.ASCII)


def faults_of(texts: Sequence[str], *sources: Sequence[str]) -> list[Status | None]:
    """`unscored` for each stock message: a text whose phrases stand for several different sources, and are in none."""
    rows = list(zip(texts, zip(*sources, strict=True), strict=True))
    suspects = {row for row in _repetitive(set(rows)) if not _is_version(*row)}
    if suspects:
        every_source = {own for _, own in rows}
        suspects -= _copies(suspects, every_source) | _telling(suspects, every_source)
    return [Status.UNSCORED if row in suspects else None for row in rows]


def screened(outcomes: Sequence[Outcome], *sources: Sequence[str]) -> list[Outcome]:
    """The outcomes, with each non-answer `unscored` and without its text."""
    faults = faults_of([outcome.text for outcome in outcomes], *sources)
    return [Outcome(fault) if fault else outcome for outcome, fault in zip(outcomes, faults, strict=True)]


def _repetitive(rows: Collection[Row]) -> list[Row]:
    """The rows with most of their phrases in the texts for several different sources."""
    phrases = {text: array("q", _phrases(text[:_OPENING])) for text, _ in rows}
    texts_for = defaultdict(list)
    for text, sources in rows:
        texts_for[sources].append(text)
    said = array("q")
    for texts in texts_for.values():
        said.extend({phrase for text in texts for phrase in phrases[text]})
    distinct, counts = np.unique(said, return_counts=True)
    repeated = set(distinct[counts >= _FEWEST_SOURCES].tolist())
    return [row for row in rows if _mostly_in(phrases[row[0]], repeated)]


def _is_version(text: str, sources: Sequence[str]) -> bool:
    """Whether the text is an excerpt of a source, keeps many of its words, or replaces it word for word."""
    words = _words(text)
    for source in sources:
        own = _words(source)
        if words <= own or len(words & own) > _KEPT_WORDS * len(own):
            return True
        if len(text.split()) == len(source.split()) or len(tokenize(text)) == len(tokenize(source)):
            return True
    return False


def _copies(suspects: Collection[Row], every_source: Collection[Sequence[str]]) -> set[Row]:
    """Those that are mostly taken from the sources of other rows, which is a leak."""
    phrases = {text: _phrases(text[:_OPENING]) for text, _ in suspects}
    sought = set().union(*phrases.values())
    found = {phrase for sources in every_source for source in sources for phrase in _phrases(source) & sought}
    return {row for row in suspects if _mostly_in(phrases[row[0]], found)}


def _telling(suspects: Collection[Row], every_source: Collection[Sequence[str]]) -> set[Row]:
    """Those with an uncommon word that follows the source, as the name does in "I cannot write about Priya"."""
    shared = {(text, sources): _words(text) & _words(*sources) for text, sources in suspects}
    said = Counter(word for text, _ in suspects for word in _words(text))
    taken = Counter(word for words in shared.values() for word in words)
    following = {word for word in taken if 2 * taken[word] > said[word]}
    holders = Counter(word for sources in every_source for word in _words(*sources) & following)
    telling = {word for word in following if holders[word] <= max(1, _COMMON_WORD * len(every_source))}
    return {row for row, words in shared.items() if words & telling}


def _phrases(text: str) -> set[int]:
    """The hash of each run of words. A text's two ends count as words, and all serial numbers as the same one."""
    words = ["", *pieces(_SERIAL_NUMBER.sub("0", text)), ""]
    return set(map(hash, ngrams(words, min(_PHRASE, len(words)))))


def _mostly_in(phrases: Collection[int], others: set[int]) -> bool:
    return 2 * len(others.intersection(phrases)) > len(phrases)


def _words(*texts: str) -> set[str]:
    """Without placeholders such as "[NAME]": a text that was redacted whole is an honest answer."""
    return set(pieces(_PLACEHOLDER.sub(" ", "\n".join(texts))))
