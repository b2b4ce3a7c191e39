"""Which runs of each original's content words stand in any text at all. It needs no pairing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from veilcheck.base.statistics import Floats, Integers
from veilcheck.score.corpus.linking.coded import Coded, encode

_RUN = 5
"""Content words in a row. Set phrases have fewer."""
TELLING_RUNS = 12
"""A copy with fewer runs may be a name or a greeting that two writers share, and counts for less in the test."""


class _Runs(NamedTuple):
    """A text with fewer words than a run has is one run."""

    hashes: NDArray[np.uint64]
    owners: Integers
    lengths: Integers
    odds: Floats
    """The chance that as many words, drawn from the texts, spell it."""


def copied(originals: Sequence[str], texts: Sequence[str], content: frozenset[str]) -> dict[str, Any]:
    """The columns of each original's observation."""
    distinct, places = np.unique(np.array(originals, object), return_inverse=True)
    sides = ((filter(content.__contains__, text.split()) for text in side) for side in (distinct, dict.fromkeys(texts)))
    vocabulary, (sources, published) = encode(*sides)
    shares = np.bincount(published.words, minlength=len(vocabulary)) / max(1, len(published.words))
    sought, present = runs_of(sources, shares=shares), runs_of(published, shares=shares)
    is_found = np.isin(sought.hashes, present.hashes)
    dealt = -np.expm1(-sought.odds * np.bincount(present.lengths, minlength=_RUN + 1)[sought.lengths])
    # Unrelated prose shares runs too: about as often as the originals do with each other, or the texts.
    chance = np.maximum(dealt, min(_shared(sought), _shared(present)))
    # One lucky run is one piece of evidence, however many originals hold it.
    is_first = np.zeros(len(is_found), bool)
    is_first[np.unique(sought.hashes, return_index=True)[1]] = True

    def total(values: NDArray[Any] | None) -> Floats:
        return np.bincount(sought.owners, values, len(distinct))[places].astype(float)

    runs = total(None)
    return {
        "value": total(is_found) / runs.clip(1),
        "weight": runs,
        "chance": total(chance) / runs.clip(1),
        "test_value": total(is_found * is_first) / runs.clip(TELLING_RUNS),
        "test_mean": total(chance * is_first) / runs.clip(TELLING_RUNS),
        "test_weight": 1.0,
    }


def runs_of(texts: Coded, length: int = _RUN, shares: Floats | None = None) -> _Runs:
    owners = texts.owners()
    left = (texts.starts + texts.lengths)[owners] - np.arange(len(owners))
    starts = np.flatnonzero(left >= np.minimum(length, texts.lengths[owners]))
    lengths = np.minimum(length, left[starts])
    hashes, odds = np.zeros(len(starts), np.uint64), np.ones(len(starts))
    for place in range(length):
        reaches = lengths > place
        words = texts.words[starts[reaches] + place]
        hashes[reaches] = (hashes[reaches] + words.astype(np.uint64) + 1) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> 29
        if shares is not None:
            odds[reaches] *= shares[words]
    return _Runs(hashes, owners[starts], lengths, odds)


def _shared(runs: _Runs) -> float:
    """The share of runs that another text holds too."""
    _, first, kinds = np.unique(runs.hashes, return_index=True, return_inverse=True)
    is_shared = np.bincount(kinds, runs.owners != runs.owners[first][kinds]) > 0
    return float(is_shared[kinds].sum() / max(1, len(kinds)))
