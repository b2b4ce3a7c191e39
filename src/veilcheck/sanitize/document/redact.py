"""The baseline `redact`: names, dates, addresses, numbers and what the dataset lists become `[unk]`."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from typing import Annotated, Any

from pydantic import Field

from veilcheck.base.entities import Span, merge
from veilcheck.base.matching import Matcher, identifying_forms
from veilcheck.base.parts import Needs
from veilcheck.base.rewriter import Listed, Outcome, Texts
from veilcheck.base.settings import NameOrPath, WhenSet
from veilcheck.base.tagger import MEMORY_MB, REDACTOR, Model
from veilcheck.base.tokens import UNKNOWN, tokenize
from veilcheck.sanitize.mechanism import DocumentMechanism

KeepLayout = Annotated[bool, WhenSet, Field(description="keep the text's case, spacing and line breaks.")]
Tagger = Annotated[NameOrPath, WhenSet, Field(description="the model that tags names, as a hub name or a folder.")]


class Redactor(DocumentMechanism):
    """Replaces the identifiers that it finds, and the dataset's listed identifiers and terms."""

    _version = 3
    _reads_lists = True

    def __init__(self, *, tagger: Tagger = REDACTOR) -> None:
        self._tagger = tagger

    @classmethod
    def needs(cls, settings: Mapping[str, Any]) -> Needs:
        return Needs((settings.get("tagger", REDACTOR),), MEMORY_MB, cls.uses_gpu)


class Redact(Redactor):
    _entry_keys = ()
    is_baseline = True

    def __init__(self, *, keep_layout: KeepLayout = False, tagger: Tagger = REDACTOR) -> None:
        super().__init__(tagger=tagger)
        self._keep_layout = keep_layout

    def rewrite(self, texts: Texts, epsilons: object, generators: object) -> list[Outcome]:
        if not self._keep_layout:
            return list(map(Outcome.of_tokens, redact(texts, self._tagger)))
        found = zip(texts, find_spans(texts, self._tagger), strict=True)
        return [Outcome.of_text(replace_spans(text, spans, lambda value, kind: UNKNOWN)) for text, spans in found]


def redact(texts: Texts, tagger: Model = REDACTOR) -> list[list[str]]:
    """One `[unk]` for each token of an identifier, so that the result lines up with the original."""
    return [mask(text, spans) for text, spans in zip(texts, find_spans(texts, tagger), strict=True)]


def find_spans(texts: Texts, tagger: Model = REDACTOR) -> list[list[Span]]:
    """What the finder sees, and each place where the measure would find a listed value or term."""
    from veilcheck.base import finder

    found = []
    for text, spans, listed in zip_longest(texts, finder.find_identifiers(texts, tagger), texts.listed):
        values, terms = listed or Listed()
        spans += [Span(start, end, "term") for start, end, _ in Matcher(terms).spans(text)]
        for start, end, _ in Matcher(values, identifying_forms).spans(text):
            spans.append(Span(start, end, "code" if re.search(r"\d", text[start:end]) else "person"))
        found.append(merge(spans))
    return found


def replace_spans(text: str, spans: Sequence[Span], replace: Callable[[str, str], str]) -> str:
    """`replace` gets a span's text and its kind."""
    parts, at = [], 0
    for span in spans:
        parts += [text[at : span.start], replace(text[span.start : span.end], span.kind)]
        at = span.end
    return "".join([*parts, text[at:]])


def mask(text: str, spans: Sequence[Span]) -> list[str]:
    """The text's tokens, with `[unk]` for each that touches a span."""
    hidden = bytearray(len(text))
    for span in spans:
        hidden[span.start : span.end] = b"\1" * (span.end - span.start)
    output = []
    for run in re.finditer(r"\S+", text):
        tokens, at = tokenize(run[0]), run.start()
        if sum(map(len, tokens)) != len(run[0]):  # Normalising moved the offsets, so the run stands or falls whole.
            output += [UNKNOWN] * len(tokens) if any(hidden[at : run.end()]) else tokens
            continue
        for token in tokens:
            output.append(UNKNOWN if any(hidden[at : at + len(token)]) else token)
            at += len(token)
    return output
