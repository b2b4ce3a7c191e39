"""Identifiers in text: named entities, mail and web addresses, and numbers."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from veilcheck.base.devices import pick_device
from veilcheck.base.hub import loading

MODEL = "dslim/bert-base-NER"

_KINDS = {"PER": "person", "ORG": "organization", "LOC": "location", "MISC": "misc"}
_WINDOW, _OVERLAP = 384, 48
_WINDOWS_AT_ONCE = 8
# Each alternative may start only where a run of its own characters does, which keeps the search linear.
_PATTERNS = re.compile(
    r"""(?P<email>(?<![\w.+%-])[\w.+%-]++@[\w-]+(?:\.[\w-]+)*)
    | (?P<url>\b(?:(?:https?|ftp)://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'])
    | (?P<number>(?<!\w)(?<![^-]-)(?:[^\W\d]|-(?!-))*+\d\w*+(?:[-/]\w+|[.,:]\d\w*)*+)""",
    re.VERBOSE | re.IGNORECASE,
)


class Span(NamedTuple):
    """`text[start:end]` is a person, organization, location, misc (another name), email, url or number."""

    start: int
    end: int
    kind: str


def find_identifiers(texts: Sequence[str]) -> list[list[Span]]:
    """The identifiers of each whole text, in order and without overlaps. The model expects cased English."""
    return [_merge([*find_patterns(text), *names]) for text, names in zip(texts, _find_names(texts), strict=True)]


def find_patterns(text: str) -> list[Span]:
    return [Span(match.start(), match.end(), str(match.lastgroup)) for match in _PATTERNS.finditer(text)]


def _find_names(texts: Sequence[str]) -> list[list[Span]]:
    # Texts of like length share a batch, which then needs little padding.
    order = sorted(range(len(texts)), key=lambda place: len(texts[place]))
    readable = [texts[place].encode(errors="replace").decode() for place in order]  # A lone surrogate becomes "?".
    found = dict(zip(order, _load()(readable) if texts else [], strict=True))
    return [
        [Span(name["start"], name["end"], _KINDS[name["entity_group"]]) for name in found[place]]
        for place in range(len(texts))
    ]


def _merge(spans: Iterable[Span]) -> list[Span]:
    """Join overlapping spans under the kind of the one that starts first, or else is longest."""
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if merged and span.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged


@cache
def _load() -> Any:
    """The model is float32 everywhere: in bfloat16 a name near the threshold depends on its batch."""
    from transformers import AutoTokenizer, pipeline

    with loading(MODEL, "a named-entity model") as folder:
        return pipeline(
            "token-classification",
            model=str(folder),
            tokenizer=AutoTokenizer.from_pretrained(folder, model_max_length=_WINDOW),
            stride=_OVERLAP,
            aggregation_strategy="first",  # The model was trained on the first piece of each word.
            batch_size=_WINDOWS_AT_ONCE,
            device=pick_device(),
            dtype="float32",
        )
