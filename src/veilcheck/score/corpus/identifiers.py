"""The `identifiers` group: which of the original's names, numbers and addresses each stage's text still holds."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from veilcheck.base.settings import NONE
from veilcheck.base.tokens import UNKNOWN, is_stop_word, normalize
from veilcheck.score.corpus.cache import fingerprint
from veilcheck.score.corpus.versions import Job, Version

_WORD = re.compile(r"[^\W_]+")


def identifiers(job: Job, versions: Sequence[Version]) -> Iterator[pd.DataFrame]:
    """An identifier survives anywhere in its document, with any punctuation: 555-0142 is in "555 0142"."""
    found = job.cache.data("identifiers", fingerprint(job.documents["raw"]), lambda: _find(job.documents))
    by_position = dict(zip(job.documents["position"], found, strict=True))
    for version in versions:
        texts = [f" {_words(text)} " for text in version.ok["text"]]
        for column, metric in enumerate(("identifier_survival", "identifier_word_survival")):
            sought = [by_position[position][column] for position in version.ok["position"]]
            kept = [sum(f" {name} " in text for name in names) for names, text in zip(sought, texts, strict=True)]
            totals = np.array([len(names) for names in sought])
            yield version.observe(metric, NONE, value=np.array(kept) / totals.clip(1), weight=totals)


def _find(documents: pd.DataFrame) -> list[tuple[list[str], list[str]]]:
    """Each document's distinct identifiers, and their distinct words. The tagger needs the text's own capitals."""
    from veilcheck.base.entities import find_identifiers

    texts = documents["raw"].tolist()
    found = []
    for text, spans in zip(texts, find_identifiers(texts), strict=True):
        names = {_words(normalize(_whole_words(text, span.start, span.end))) for span in spans}
        # Tokenizing may split a word differently in its sentence. Such a name could never be found, and so would
        # count as hidden.
        original = f" {_words(normalize(text))} "
        names = {name for name in names if name and f" {name} " in original}
        words = {word for name in names for word in name.split() if word == name or not is_stop_word(word)}
        found.append((sorted(names), sorted(words)))
    return found


def _whole_words(text: str, start: int, end: int) -> str:
    while start and text[start - 1].isalnum() and text[start].isalnum():
        start -= 1
    while end < len(text) and text[end - 1].isalnum() and text[end].isalnum():
        end += 1
    return text[start:end]


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text.replace(UNKNOWN, " ")))
