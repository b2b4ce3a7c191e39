"""The court cases of the Text Anonymization Benchmark (Pilán et al. 2022), and what its annotators' labels say."""

import gzip
import json
import re
from collections import defaultdict

HALVES = {"tune": slice(0, None, 2), "held-out": slice(1, None, 2)}
_HARMLESS = {
    *("mr", "mrs", "ms", "dr", "no", "nos", "nr", "s", "a", "an", "the", "and", "or"),
    *("of", "in", "on", "at", "to", "for", "from", "by", "with", "between", "about"),
}
"""As in TAB's measure, titles, articles, conjunctions and prepositions need no mask."""


def read_cases(path, half):
    with gzip.open(path) as lines:
        return list(map(json.loads, lines))[HALVES[half]]


def identifying(case, kinds=None):
    spans = (span for span in case["spans"] if span["identifies"] != "NO_MASK")
    return [span for span in spans if kinds is None or span["kind"] in kinds]


def words(text, start, end):
    """The place of each word that needs a mask."""
    found = re.compile(r"[^\W_]+").finditer(text, start, end)
    return {word.span() for word in found if word[0].lower() not in _HARMLESS}


def left(case, masks, span):
    """The words of a labelled span that no mask, a start and an end, covers."""
    own = words(case["text"], span["start"], span["end"])
    return {(start, end) for start, end in own if not any(mask[0] <= start and end <= mask[1] for mask in masks)}


def words_left(cases, masks, kinds=None):
    """The share of the labelled words that are left. An initial is no word."""

    def count(case, masks, span):
        return sum(end - start > 1 or case["text"][start].isdigit() for start, end in left(case, masks, span))

    counts = [
        (count(case, own, span), count(case, [], span))
        for case, own in zip(cases, masks, strict=True)
        for span in identifying(case, kinds)
    ]
    return sum(kept for kept, _ in counts) / sum(total for _, total in counts)


def entities_masked(cases, masks):
    """The shares of direct and of quasi-identifiers. An entity is masked only if all its mentions are."""
    entities = defaultdict(list)
    for case, own in zip(cases, masks, strict=True):
        for span in identifying(case):
            entities[span["entity"]].append((span["identifies"] == "DIRECT", not left(case, own, span)))
    masked = defaultdict(list)
    for mentions in entities.values():
        masked[any(direct for direct, _ in mentions)].append(all(gone for _, gone in mentions))
    return tuple(sum(masked[direct]) / len(masked[direct]) for direct in (True, False))


def precision(cases, masks):
    """The share of all masked words, function words too, that the annotators masked as well."""
    hits = [
        any(span["start"] <= word.start() < span["end"] for span in identifying(case))
        for case, own in zip(cases, masks, strict=True)
        for mask in own
        for word in re.compile(r"[^\W_]+").finditer(case["text"], mask[0], mask[1])
    ]
    return sum(hits) / len(hits)
