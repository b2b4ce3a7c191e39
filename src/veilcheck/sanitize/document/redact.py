"""The baseline `redact`: names, addresses and numbers become `[unk]`."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated

from pydantic import Field

from veilcheck.base import entities
from veilcheck.base.any_case import case_of, tagged_in_any_case
from veilcheck.base.entities import MEMORY_MB, MODEL, Span
from veilcheck.base.rewriter import Outcome, Texts
from veilcheck.base.settings import WhenSet
from veilcheck.base.tokens import UNKNOWN, tokenize
from veilcheck.sanitize.mechanism import DocumentMechanism

_NAME = re.compile(r"[^\W\d_]{3,}")
KeepLayout = Annotated[bool, WhenSet, Field(description="keep the text's case, spacing and line breaks.")]


class Redact(DocumentMechanism):
    _entry_keys = ()
    _version = 2
    is_baseline = True
    models, memory_mb = (MODEL,), MEMORY_MB

    def __init__(self, *, keep_layout: KeepLayout = False) -> None:
        self._keep_layout = keep_layout

    def rewrite(self, texts: Texts, epsilons: object, generators: object) -> list[Outcome]:
        if not self._keep_layout:
            return list(map(Outcome.of_tokens, redact(texts)))
        found = zip(texts, find_spans(texts), strict=True)
        return [Outcome.of_text(replace_spans(text, spans, lambda value, kind: UNKNOWN)) for text, spans in found]


def redact(texts: Sequence[str]) -> list[list[str]]:
    """One `[unk]` for each token of an identifier, so that the result lines up with the original."""
    return [mask(text, spans) for text, spans in zip(texts, find_spans(texts), strict=True)]


def find_spans(texts: Sequence[str]) -> list[list[Span]]:
    """Patterns and the tagger's names, in whole words, and every further mention of a person's name.

    The measure of what survives has other ways to find a name. They are not used here, so that it can still fail us.
    """
    cased = [place for place, text in enumerate(texts) if case_of(text) == "mixed"]
    as_written = dict(zip(cased, entities.find_identifiers([texts[place] for place in cased]), strict=True))
    found = []
    for place, (text, names) in enumerate(zip(texts, tagged_in_any_case(texts), strict=True)):
        spans = [entities.whole_words(text, span) for span in (*as_written.get(place, ()), *names)]
        found.append(entities.merge([*entities.find_patterns(text), *spans, *_mentions(text, spans)]))
    return found


def _mentions(text: str, spans: Sequence[Span]) -> list[Span]:
    names = {word for span in spans if span.kind == "person" for word in _NAME.findall(text[span.start : span.end])}
    return [Span(word.start(), word.end(), "person") for word in _NAME.finditer(text) if word[0] in names]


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
