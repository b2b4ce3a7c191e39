"""Which documents a study keeps. Neither choice depends on the order of the file."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from heapq import nsmallest


def most_prolific(written: Counter[str], count: int) -> set[str]:
    """The authors with the most documents. Ties go by name."""
    return set(nsmallest(count, written, key=lambda author: (-written[author], author)))


def stratified_order(authors: Mapping[str, str | None]) -> list[str]:
    """Ids in a shuffled order whose every beginning holds each author in proportion.

    Each author's documents are laid at even steps from 0 to 1. The first step differs from author to author,
    so that those with few documents have their fair chance.
    """
    from veilcheck.base.statistics import sample_order

    written: defaultdict[str, list[str]] = defaultdict(list)
    for identifier in sample_order(authors):
        written[authors[identifier] or ""].append(identifier)
    position = {
        identifier: (step + (turn + 0.5) / len(written)) / len(written[author])
        for turn, author in enumerate(sample_order(written))
        for step, identifier in enumerate(written[author])
    }
    return sorted(position, key=position.__getitem__)
