"""Identifiers in text: named entities, mail and web addresses, handles and numbers."""

import gc
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from veilcheck.base.checkpoints import load_whole
from veilcheck.base.devices import pick_device
from veilcheck.base.hub import loading

MODEL = "dslim/bert-base-NER"
MEMORY_MB = 1000

_KINDS = {"PER": "person", "ORG": "organization", "LOC": "location", "MISC": "misc"}
NAME_KINDS = frozenset(_KINDS.values())
_WINDOW, _OVERLAP = 384, 48
_WINDOWS_AT_ONCE = 4
# Without a path, only its ending tells a host from a file's name, or from a missing space after a full stop.
_ENDINGS = "com|org|net|edu|gov|mil|int|info|biz|name|app|dev|blog|shop|site|online|social|xyz|(?-i:[a-z]{2}|[A-Z]{2})"
_REST_OF_URL = r"""[^\s<>"]*[^\s<>".,;:!?)\]']"""
# Each alternative may start only where a run of its own characters does, which keeps the search linear.
_PATTERNS = re.compile(
    rf"""(?P<email>(?<![\w.+%-])[\w.+%-]++@[\w-]+(?:\.[\w-]+)*)
    | (?P<url>\b(?:[a-z]{{2,12}}://|www\.){_REST_OF_URL}
        | (?<![\w-])(?<![\w-]\.)(?:[\w-]++\.)+
          (?:[a-z]{{2,}}(?::\d+)?(?:/|\?(?=\w+=)){_REST_OF_URL} | (?<=\w\w\.)(?:{_ENDINGS})\b))
    | (?P<handle>(?<!\w)(?:[@＠]|/?u/)\w++(?:[.@-]\w+)* | (?<!\w)\w++\#\d{{4}}\b)
    | (?P<number>(?<!\w)(?<![^-]-)(?:[^\W\d]|-(?!-))*+\d\w*+(?:[-/]\w+|[.,:]\d\w*)*+)""",
    re.VERBOSE | re.IGNORECASE,
)


class Span(NamedTuple):
    """`text[start:end]` is a person, organization, location, misc (another name), email, url, handle or number."""

    start: int
    end: int
    kind: str


def find_identifiers(texts: Sequence[str]) -> list[list[Span]]:
    """The identifiers of each whole text, in order and without overlaps. The model expects cased English."""
    return [merge([*find_patterns(text), *names]) for text, names in zip(texts, find_names(texts), strict=True)]


def find_patterns(text: str) -> list[Span]:
    return [Span(match.start(), match.end(), str(match.lastgroup)) for match in _PATTERNS.finditer(text)]


def find_names(texts: Sequence[str]) -> list[list[Span]]:
    # Texts of like length share a batch, which then needs little padding.
    order = sorted(range(len(texts)), key=lambda place: len(texts[place]))
    readable = [texts[place].encode(errors="replace").decode() for place in order]  # A lone surrogate becomes "?".
    found = dict(zip(order, _load()(readable) if texts else [], strict=True))
    return [
        [Span(name["start"], name["end"], _KINDS[name["entity_group"]]) for name in found[place]]
        for place in range(len(texts))
    ]


def vocabulary() -> dict[str, int]:
    """The tagger's words, each with its rank: the commonest come first, and "Mark" is apart from "mark"."""
    return dict(_load().tokenizer.get_vocab())


def unload() -> None:
    """Free the tagger's memory, for a process that goes on to other work. Its next use loads it again."""
    if _load.cache_info().currsize:
        _load.cache_clear()
        gc.collect()


def whole_words(text: str, span: Span) -> Span:
    start, end, kind = span
    while start and text[start - 1].isalnum() and text[start].isalnum():
        start -= 1
    while end < len(text) and text[end - 1].isalnum() and text[end].isalnum():
        end += 1
    return Span(start, end, kind)


def merge(spans: Iterable[Span]) -> list[Span]:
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
    from transformers import AutoModelForTokenClassification, AutoTokenizer, pipeline

    from veilcheck.base.packing import speed_up_encoder

    with loading(MODEL, "a named-entity model") as folder:
        tagger = pipeline(
            "token-classification",
            model=load_whole(AutoModelForTokenClassification, folder, dtype="float32"),
            tokenizer=AutoTokenizer.from_pretrained(folder, model_max_length=_WINDOW),
            stride=_OVERLAP,
            aggregation_strategy="first",  # The model was trained on the first piece of each word.
            batch_size=_WINDOWS_AT_ONCE,
            device=pick_device(),
        )
    speed_up_encoder(tagger.model)
    return tagger
