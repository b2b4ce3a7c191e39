"""The one way that text becomes tokens, and tokens text. Every stage is scored after both.

Tokens are those of NLTK's word tokenizer, in lower case, each split again until it stands alone. NLTK leaves
"J." whole before a name and splits it at the end of a text; splitting it everywhere makes a token independent of its
neighbours. So any sequence of tokens survives `join` and `tokenize`, and each run of non-space characters is split only
once. NLTK takes seconds to import, so plain words do without it, and results store their tokens.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

UNKNOWN = "[unk]"
CLITICS = ("'s", "'m", "'d", "'ll", "'re", "'ve", "n't")

_CLITICS = "|".join(CLITICS)
_QUOTES = str.maketrans(dict.fromkeys("‘’‚‛ʼ´′", "'") | dict.fromkeys("“”„‟«»″", '"'))
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_FUSED = "cannot|gimme|gonna|gotta|lemme|d'ye|more'n"
# What NLTK never cuts into: a word, but for fused ones and some beside an apostrophe; or a sign outside ASCII.
_PLAIN = re.compile(rf"(?<![\w'])(?!(?:{_FUSED}|wanna)\b)\w++(?!'[nty])|[^\w\0-\x7f\u2012-\u2015]")
_STAND_IN = re.compile("[ｗ０／]")  # Folded text holds none of these wide forms.
_WORD_AND_STOP = re.compile("[ｗ０][.,;:!?]")
_APART = re.compile(
    rf"""\[unk\]
    | (?<!\.)\.(?=')                      # the end of a quoted sentence
    | \b(?:{_FUSED})(?='t\w)             # a fused word, after which NLTK would split 'tis another way
    | (?:[.']?(?:{_CLITICS}|wanna)){{8}}  # a length of 's's's's: NLTK takes off one ending at a time""",
    re.VERBOSE,
)
_LONGEST_REMEMBERED = 64
_REMEMBERED = 1 << 17
_NEGATION = re.compile(r"(?<![^ ])([a-z]+) n't(?![^ ])")
_SPACE_BEFORE = re.compile(rf""" (?!n't)(?=(?:{_CLITICS}|[.,;:!?%)])(?![^ ]))(?<=[a-z0-9\])"%] )""")
_SPACE_AFTER = re.compile(r"([($]) (?=[a-z0-9]|\[unk\])")
_QUOTATION = re.compile(r'" ([^"]*) "')


class _Splits(dict[str, Sequence[str]]):
    """What `split` gives for each run of non-space characters, remembered up to a bound."""

    def __init__(self, split: Callable[[str], Sequence[str]]) -> None:
        self._split = split

    def __missing__(self, run: str) -> Sequence[str]:
        tokens = self._split(run)
        if len(self) >= _REMEMBERED:
            self.clear()
        if len(run) <= _LONGEST_REMEMBERED:
            self[run] = tokens
        return tokens


def _split_run(run: str) -> Sequence[str]:
    """Runs of one shape, such as "(one)," and "(two),", are split alike, so NLTK is asked once for all of them."""
    if len(run) == 1 or run == UNKNOWN or _PLAIN.fullmatch(run):
        return (run,)
    if len(parts := _APART.sub(r" \g<0> ", run).split()) > 1:
        return [token for part in parts for token in _runs[part]]
    shape = _PLAIN.sub(_stand_in, run)
    plain = iter(_PLAIN.findall(run))
    return _STAND_IN.sub(lambda _: next(plain), " ".join(_shapes[shape])).split()


def _stand_in(plain: re.Match[str]) -> str:
    """One character for a number, a word or a sign."""
    first = plain[0][0]
    return "０" if first.isdecimal() else "ｗ" if first.isalnum() or first == "_" else "／"


def _split_shape(shape: str) -> Sequence[str]:
    if _WORD_AND_STOP.fullmatch(shape):
        return tuple(shape)
    parts = ['"' if part in ("``", "''") else part for part in _word_tokenizer().tokenize(shape)]
    return parts if len(parts) == 1 else [token for part in parts for token in _shapes[part]]


_runs, _shapes = _Splits(_split_run), _Splits(_split_shape)


def tokenize(text: str) -> list[str]:
    """Lower-case tokens."""
    return list(chain.from_iterable(map(_runs.__getitem__, _fold(text).split())))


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


@cache
def _word_tokenizer() -> Any:
    from nltk.tokenize import NLTKWordTokenizer

    return NLTKWordTokenizer()


@cache
def _stop_words() -> frozenset[str]:
    """The Glasgow Information Retrieval Group's list, as scikit-learn has it. That takes a second to import."""
    listed = Path(__file__).with_name("stop_words.txt").read_text("ascii").split()
    # "ca" and "wo" are what is left of "can't" and "won't".
    return frozenset({*listed, *CLITICS, "ca", "wo"})
