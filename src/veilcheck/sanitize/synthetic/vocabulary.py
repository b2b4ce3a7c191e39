"""The public words that `dp_synthetic` counts. No corpus has a say in them."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from unicodedata import category

from veilcheck.base.errors import InputError
from veilcheck.base.hub import model_folder
from veilcheck.base.tokens import tokenize
from veilcheck.corpus.word_list import read_word_list
from veilcheck.sanitize.obscenities import is_obscene

CASED_MODEL = "dslim/bert-base-NER"
"""Its vocabulary keeps capitals, so it has a name in lower case only if that is also an ordinary word, as "bush" is."""
_COMMONEST = 30_000
_TOP_ZIPF, _ZIPF_RANGE, _LEAST_WEIGHT = 7.5, 2.0, 0.1


def vocabulary(path: Path | None, terms: Iterable[str]) -> list[str]:
    """A user's words, or else common English ones, without numbers, obscenities and the words of any term."""
    listed = (token for entry in read_word_list(path) for token in tokenize(entry)) if path else _english()
    banned = {token for term in terms for token in tokenize(term.replace("-", " "))}
    words = [word for word in dict.fromkeys(listed) if _is_word(word) and word not in banned and not is_obscene(word)]
    if not words:
        raise InputError(f"The vocabulary {path} holds no word to count. Write one on each line.")
    return words


def weight_of(word: str) -> float:
    """Less than 1 for the few hundred commonest English words, which would take most of a document's bounded norm."""
    import wordfreq

    return min(1.0, max(_LEAST_WEIGHT, (_TOP_ZIPF - wordfreq.zipf_frequency(word, "en")) / _ZIPF_RANGE))


def _is_word(token: str) -> bool:
    """Letters, with the marks that some scripts write their vowels in."""
    return all(category(character)[0] in "LM" for character in token)


@cache
def _english() -> list[str]:
    import wordfreq

    cased = set((model_folder(CASED_MODEL) / "vocab.txt").read_text("utf-8").split())
    return [word for word in wordfreq.top_n_list("en", _COMMONEST) if len(word) > 1 and word in cased]
