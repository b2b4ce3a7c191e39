"""The baseline `redact`: names, addresses and numbers become `[unk]`."""

import re
from collections.abc import Sequence

from veilcheck.base.entities import MODEL, Span, find_identifiers
from veilcheck.base.rewriter import Outcome, Texts
from veilcheck.base.tokens import UNKNOWN, tokenize
from veilcheck.sanitize.mechanism import DocumentMechanism


class Redact(DocumentMechanism):
    _entry_keys = ()
    is_baseline = True
    models = (MODEL,)

    def rewrite(self, texts: Texts, epsilons: object, generators: object) -> list[Outcome]:
        return list(map(Outcome.of_tokens, redact(texts)))


def redact(texts: Sequence[str]) -> list[list[str]]:
    """One `[unk]` for each token of an identifier, so that the result lines up with the original."""
    return [mask(text, spans) for text, spans in zip(texts, find_identifiers(texts), strict=True)]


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
