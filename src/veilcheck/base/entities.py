"""Identifiers in text: named entities, mail and web addresses, and numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from veilcheck.base.devices import pick_device
from veilcheck.base.hub import model_folder
from veilcheck.base.pretrained import loading

MODEL = "dslim/bert-base-NER"

_KINDS = {"PER": "person", "ORG": "organization", "LOC": "location", "MISC": "misc"}
_WINDOW, _OVERLAP = 384, 48
_PIECES_AT_ONCE = 2048
_TEXTS_AT_ONCE = 256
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


def fetch() -> None:
    model_folder(MODEL)


def find_identifiers(texts: Sequence[str]) -> list[list[Span]]:
    """The identifiers of each whole text, in order and without overlaps. The model expects cased English."""
    found = []
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        batch = texts[start : start + _TEXTS_AT_ONCE]
        found += [_merge([*find_patterns(text), *names]) for text, names in zip(batch, _find_names(batch), strict=True)]
    return found


def find_patterns(text: str) -> list[Span]:
    return [Span(match.start(), match.end(), str(match.lastgroup)) for match in _PATTERNS.finditer(text)]


class _Word(NamedTuple):
    start: int
    end: int
    label: str
    margin: int
    """Word pieces to the nearer edge of the window. Where windows overlap, the one with more context decides."""


def _find_names(texts: Sequence[str]) -> list[list[Span]]:
    tokenizer, _ = _load()
    windows = tokenizer(
        [text.encode(errors="replace").decode() for text in texts],  # The tokenizer refuses lone surrogates.
        truncation=True,
        max_length=_WINDOW,
        stride=_OVERLAP,
        return_overflowing_tokens=True,
    )
    words: list[dict[int, _Word]] = [{} for _ in texts]
    for window, labels in _label(windows["input_ids"]):
        encoding, known = windows.encodings[window], words[windows["overflow_to_sample_mapping"][window]]
        own: dict[int, _Word] = {}
        for place, (word, (start, end)) in enumerate(zip(encoding.word_ids, encoding.offsets, strict=True)):
            if word in own:
                own[word] = own[word]._replace(end=end)
            elif word is not None:
                own[word] = _Word(start, end, labels[place], min(place, len(labels) - place))
        for word, seen in own.items():
            other = known.get(word, seen)
            best = max(seen, other, key=lambda each: (each.margin, each.label))
            known[word] = best._replace(start=min(seen.start, other.start), end=max(seen.end, other.end))
    return [_group(sorted(known.values())) for known in words]


def _label(windows: list[list[int]]) -> Iterator[tuple[int, list[str]]]:
    """Each window's labels. This is float32 everywhere: in bfloat16 a name near the threshold depends on its batch."""
    import torch

    tokenizer, model = _load()
    waiting = sorted(range(len(windows)), key=lambda window: -len(windows[window]))
    start = 0
    while start < len(waiting):
        batch = waiting[start : start + _PIECES_AT_ONCE // len(windows[waiting[start]])]
        inputs = tokenizer.pad({"input_ids": [windows[window] for window in batch]}, return_tensors="pt")
        with torch.inference_mode():
            best = model(**inputs.to(model.device)).logits.argmax(-1).tolist()
        for window, labels in zip(batch, best, strict=True):
            yield window, [model.config.id2label[label] for label in labels[: len(windows[window])]]
        start += len(batch)


def _group(words: Iterable[_Word]) -> list[Span]:
    spans: list[Span] = []
    previous = None
    for word in words:
        kind = _KINDS.get(word.label[2:])
        if kind and kind == previous and word.label.startswith("I"):
            spans[-1] = spans[-1]._replace(end=word.end)
        elif kind:
            spans.append(Span(word.start, word.end, kind))
        previous = kind
    return spans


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
def _load() -> tuple[Any, Any]:
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    with loading(MODEL, "a named-entity model") as folder:
        model = AutoModelForTokenClassification.from_pretrained(folder).to(pick_device()).eval()
        return AutoTokenizer.from_pretrained(folder), model
