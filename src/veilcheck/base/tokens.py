"""The one way that text becomes tokens, and tokens text. Every stage is scored after both.

Tokens are those of NLTK's Punkt and word tokenizers, in lower case, each split again until it stands alone. NLTK leaves
"J." whole before a name and splits it at the end of a text; splitting it everywhere makes a token independent of its
neighbours. So any sequence of tokens survives `join` and `tokenize`, and each run of non-space characters is split only
once. The rules are applied here, and tested against NLTK, because importing it costs every job seconds.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import chain, pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

UNKNOWN = "[unk]"
CLITICS = ("'s", "'m", "'d", "'ll", "'re", "'ve", "n't")

_CLITICS = "|".join(CLITICS)
_QUOTES = str.maketrans(dict.fromkeys("‘’‚‛ʼ´′", "'") | dict.fromkeys("“”„‟«»″", '"'))
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_APART = re.compile(r"""\[unk\]|[][(){}<>;@#$%&?!*"`\u2012-\u2015]|--|\.{2,}|\.(?=')|[:,](?!\d)""")
_OPENING_QUOTE = re.compile(r"(?<!\w)'(?!(?:re|ve|ll|[mtsdn])\b)(?=\w)")
_ENDING = re.compile(rf"(?<=[^.])\.$|(?<=[^'])(?:{_CLITICS})$|(?<=.)[':,]$")
_FUSED = re.compile(r"\b(?=(?:cannot|d'ye|gimme|gonna|gotta|lemme|more'n)\b|wanna$)(d|more|...)('?[a-z]+)")
_LONGEST_REMEMBERED = 64
_REMEMBERED = 1 << 17
_NEGATION = re.compile(r"(?<![^ ])([a-z]+) n't(?![^ ])")
_SPACE_BEFORE = re.compile(rf""" (?!n't)(?=(?:{_CLITICS}|[.,;:!?%)])(?![^ ]))(?<=[a-z0-9\])"%] )""")
_SPACE_AFTER = re.compile(r"([($]) (?=[a-z0-9]|\[unk\])")
_QUOTATION = re.compile(r'" ([^"]*) "')


class _Splits(dict[str, tuple[str, ...]]):
    """The tokens of each run of non-space characters, remembered up to a bound."""

    def __missing__(self, run: str) -> tuple[str, ...]:
        parts = _split_once(run)
        tokens = (run,) if len(parts) == 1 else tuple(chain.from_iterable(map(self.__getitem__, parts)))
        if len(self) >= _REMEMBERED:
            self.clear()
        if len(run) <= _LONGEST_REMEMBERED:
            self[run] = tokens
        return tokens


_splits = _Splits()


def tokenize(text: str) -> list[str]:
    """Lower-case tokens."""
    return list(chain.from_iterable(map(_splits.__getitem__, _fold(text).split())))


def tokens_of(frame: "pd.DataFrame") -> list[list[str]]:
    """Each row's stored `tokens`, or those of its `text` where the file has no such column."""
    return list(map(list, frame["tokens"]) if "tokens" in frame else map(tokenize, frame["text"]))


def join(tokens: Sequence[str]) -> str:
    """Readable text whose tokens are `tokens`. Its spacing follows from the tokens alone."""
    text = " ".join(tokens)
    if " n't" in text:
        text = _NEGATION.sub(r"\1n't", text)
    text = _SPACE_AFTER.sub(r"\1", _SPACE_BEFORE.sub("", text))
    return _QUOTATION.sub(r'"\1"', text)


def normalize(text: str) -> str:
    """The text as `identity` gives it."""
    return join(tokenize(text))


def is_punctuation(token: str) -> bool:
    return not any(map(str.isalnum, token))


def is_stop_word(token: str) -> bool:
    return token in _stop_words()


def is_content(token: str) -> bool:
    """Whether a token is a word or a number, and no stop word."""
    return token != UNKNOWN and not is_stop_word(token) and not is_punctuation(token)


def _fold(text: str) -> str:
    """One spelling for text that reads the same. Each step can give another more to do, hence the loop."""
    text = _CONTROL.sub(" ", text)
    before = ""
    while not text.isascii() and text != before:
        before = text
        text = _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", text)).translate(_QUOTES)
        text = unicodedata.normalize("NFKC", text).lower()
    return text.lower().replace("``", '"').replace("''", '"')


def _split_once(run: str) -> list[str]:
    """The parts that the first rule to apply gives."""
    if not run.isalnum():
        for pattern, spaced in ((_APART, r" \g<0> "), (_OPENING_QUOTE, "' ")):
            if len(parts := pattern.sub(spaced, run).split()) > 1:
                return parts
        cuts = [len(run)]
        while ending := _ENDING.search(run, max(0, cuts[-1] - 3), cuts[-1]):
            cuts.append(ending.start())
        if len(cuts) > 1:
            return [run[start:end] for start, end in pairwise([0, *reversed(cuts)])]
    return _FUSED.sub(r" \1 \2 ", run).split()


@cache
def _stop_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    # "ca" and "wo" are what is left of "can't" and "won't".
    return frozenset({*ENGLISH_STOP_WORDS, *CLITICS, "ca", "wo"})
