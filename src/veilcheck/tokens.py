"""The one way that text becomes tokens, and tokens text. Every stage is scored after both."""

import unicodedata
from collections.abc import Sequence

from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

UNKNOWN = "[unk]"
_SENTENCES = PunktSentenceTokenizer()
_WORDS = NLTKWordTokenizer()


def tokenize(text: str) -> list[str]:
    """Lower-case tokens."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    return [word.lower() for sentence in _SENTENCES.tokenize(text) for word in _WORDS.tokenize(sentence)]


def join(tokens: Sequence[str]) -> str:
    return " ".join(tokens)


def normalize(text: str) -> str:
    """The text as `identity` gives it."""
    return join(tokenize(text))


def is_content(token: str) -> bool:
    """Whether a token is a word or a number, and no stop word."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return token != UNKNOWN and token not in ENGLISH_STOP_WORDS and any(map(str.isalnum, token))
