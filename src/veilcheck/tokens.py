"""The one way that text becomes tokens, and tokens text. Every stage is scored after both.

Tokens are NLTK's, in lower case, each split again until it stands alone. NLTK leaves "J." whole before a name and splits
it at the end of a text; splitting it everywhere makes a token independent of its neighbours. So any sequence of tokens
survives `join` and `tokenize`, no sentence splitter is needed, and each run of non-space characters is split only once.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain

UNKNOWN = "[unk]"
CLITICS = ("'s", "'m", "'d", "'ll", "'re", "'ve", "n't")

_CLITICS = "|".join(CLITICS)
_QUOTES = str.maketrans(dict.fromkeys("‘’‚‛ʼ´′", "'") | dict.fromkeys("“”„‟«»″", '"'))
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# The shapes of nearly all text, whose split is plain without NLTK: a word, with a clitic or punctuation around it.
_PLAIN = re.compile(
    rf"""(?!.*(?:cannot|gimme|gonna|gotta|lemme|wanna))
    ([("$<]?) ([a-z0-9]+?(?:[-/._][a-z0-9]+?)*?) ({_CLITICS})? ([)"%>]?) ([.,;:!?]?) ([)"]?)
    | ({_CLITICS}|[!-~])""",
    re.VERBOSE,
)
_LONGEST_PLAIN = 64
_REMEMBERED = 1 << 17
_NEGATION = re.compile(r"(?<![^ ])([a-z]+) n't(?![^ ])")
_SPACE_BEFORE = re.compile(rf""" (?!n't)(?=(?:{_CLITICS}|[.,;:!?%)])(?![^ ]))(?<=[a-z0-9\])"%] )""")
_SPACE_AFTER = re.compile(r"([($]) (?=[a-z0-9]|\[unk\])")
_QUOTATION = re.compile(r'" ([^"]*) "')


class _Splits(dict[str, tuple[str, ...]]):
    """The tokens of each run of non-space characters, remembered up to a bound."""

    def __missing__(self, run: str) -> tuple[str, ...]:
        if len(run) > _LONGEST_PLAIN:
            return _split(run)
        if len(self) >= _REMEMBERED:
            self.clear()
        plain = _PLAIN.fullmatch(run)
        tokens = self[run] = tuple(filter(None, plain.groups())) if plain else _split(run)
        return tokens


_splits = _Splits()


def tokenize(text: str) -> list[str]:
    """Lower-case tokens."""
    return list(chain.from_iterable(map(_splits.__getitem__, _fold(text).split())))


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


def _split(run: str) -> tuple[str, ...]:
    tokens: list[str] = []
    pending = re.split(r'(\[unk\]|")', run)[::-1]
    while pending:
        piece = pending.pop()
        if piece in (UNKNOWN, '"'):
            tokens.append(piece)
        elif piece != run and len(piece) <= _LONGEST_PLAIN:
            tokens += _splits[piece] if piece else ()
        elif (parts := _nltk_words()(piece)) == [piece]:
            tokens.append(piece)
        else:
            pending += reversed(parts)
    return tuple(tokens)


@cache
def _nltk_words() -> Callable[[str], list[str]]:
    from nltk.tokenize import NLTKWordTokenizer

    split: Callable[[str], list[str]] = NLTKWordTokenizer().tokenize
    return split


@cache
def _stop_words() -> frozenset[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    # "ca" and "wo" are what is left of "can't" and "won't".
    return frozenset({*ENGLISH_STOP_WORDS, *CLITICS, "ca", "wo"})
