"""The `identifiers` group: which of the original's names, numbers and addresses each stage's text still holds."""

import re
from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from veilcheck.base import entities
from veilcheck.base.settings import NONE
from veilcheck.base.tokens import UNKNOWN, is_stop_word, normalize
from veilcheck.score.corpus.cache import fingerprint
from veilcheck.score.corpus.metric import Frames, Metric, Scoring, StageTexts
from veilcheck.score.definitions import RATE, Definition

_WORD = re.compile(r"[^\W_]+")


class Identifiers(Metric):
    name = "identifiers"
    models, memory_mb, uses_gpu = (entities.MODEL,), 2000, True
    _definitions: ClassVar = {
        "identifier_survival": Definition("Identifiers still in the text", "lower", "privacy", RATE),
        "identifier_word_survival": Definition("Words of identifiers still in the text", "lower", "privacy", RATE),
    }

    def _observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        """An identifier survives anywhere in its document, with any punctuation: 555-0142 is in "555 0142"."""
        originals = scoring.documents["raw"].tolist()
        found = scoring.cache.data("identifiers", fingerprint(originals), lambda: _find(originals))
        by_position = dict(zip(scoring.documents["position"], found, strict=True))
        for stage in stages:
            texts = [f" {_words(text)} " for text in stage.ok["text"]]
            for column, metric in enumerate(self._definitions):
                sought = [by_position[position][column] for position in stage.ok["position"]]
                kept = [sum(f" {name} " in text for name in names) for names, text in zip(sought, texts, strict=True)]
                totals = np.array([len(names) for names in sought])
                yield stage.observe(metric, NONE, value=np.array(kept) / totals.clip(1), weight=totals)


def _find(texts: list[str]) -> list[tuple[list[str], list[str]]]:
    """Each document's distinct identifiers, and their distinct words. The tagger needs the text's own capitals."""
    found = []
    for text, spans in zip(texts, entities.find_identifiers(texts), strict=True):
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
