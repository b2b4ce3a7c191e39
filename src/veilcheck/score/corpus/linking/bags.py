"""Scorers that ignore position: what two texts share, weighted by rarity, and their lengths."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from veilcheck.base.statistics import Floats, Integers
from veilcheck.score.corpus.linking.coded import Coded, encode
from veilcheck.score.corpus.linking.ranking import Scorer

_PRODUCTS = 500_000_000
"""The most products that one scorer takes. The commonest features, which tell least and cost most, go first."""
_HASH_BITS = 21
_LETTERS = 4
_SHAPES = ((re.compile(r"[A-Z]+"), "A"), (re.compile(r"[^\W\dA-Z_]+"), "a"), (re.compile(r"\d+"), "0"))


def shared_words(queries: Coded, texts: Coded) -> Scorer:
    """Words and pairs of words."""
    return _cosine(*(_grams(side, (1, 2)) for side in (queries, texts)))


def shared_letters(queries: Coded, texts: Coded, vocabulary: Sequence[str]) -> Scorer:
    """Runs of letters within words, which survive misspelling and inflection."""
    padded = (f" {word} " for word in vocabulary)
    pieces, (spelled,) = encode([word[at : at + _LETTERS] for at in range(len(word) - _LETTERS + 1)] for word in padded)
    spelling = _counts(spelled.words, spelled.lengths, len(pieces))
    return _cosine(*(_counts(side.words, side.lengths, len(vocabulary)) @ spelling for side in (queries, texts)))


def shared_layout(queries: Iterable[str], texts: Iterable[str]) -> Scorer:
    """Case, punctuation and line breaks, in texts as they were written."""
    runs, sides = encode(*((text.split(" ") for text in side) for side in (queries, texts)))
    _, (shapes,) = encode([map(_shape, runs)])
    return _cosine(*(_grams(Coded(shapes.words[side.words], side.lengths), (2, 5)) for side in sides))


def same_length(queries: Integers, texts: Integers) -> Scorer:
    return lambda rows: (queries[rows, None] == texts).astype(np.float32)


def like_length(queries: Integers, texts: Integers) -> Scorer:
    """How near a text is to the query's length, allowing for how much texts grow or shrink as a whole."""
    before, after = (np.log(np.maximum(side, 1), dtype=np.float32) for side in (queries, texts))
    expected = before + (np.median(after) - np.median(before))
    return lambda rows: -np.abs(expected[rows, None] - after)


def shortness(texts: Integers) -> Scorer:
    """A long text matches a fragment more often by chance."""
    scores = -np.log(texts, dtype=np.float32)
    return lambda rows: np.broadcast_to(scores, (len(rows), len(texts)))


def _shape(run: str) -> str:
    for pattern, sign in _SHAPES:
        run = pattern.sub(sign, run)
    return run


def _counts(features: Integers, lengths: Integers, width: int) -> csr_array:
    ends = np.append(0, lengths.cumsum()).astype(np.int32)
    counts = csr_array((np.ones(len(features), np.float32), features.astype(np.int32), ends), (len(lengths), width))
    counts.sum_duplicates()
    return counts


def _grams(texts: Coded, orders: Sequence[int]) -> csr_array:
    """Counts of the hashed runs of words that have these lengths, and end within the text."""
    places = np.arange(len(texts.words)) - np.repeat(texts.starts, texts.lengths)
    hashes, total = np.zeros(len(places), np.uint32), csr_array((len(texts), 1 << _HASH_BITS), dtype=np.float32)
    for order in range(1, max(orders) + 1):
        hashes ^= (hashes >> 15) ^ (np.roll(texts.words, order - 1).astype(np.uint32) + 1)
        hashes *= np.uint32(0x9E3779B1)
        if order in orders:
            lengths = np.maximum(texts.lengths - order + 1, 0)
            total += _counts(hashes[places >= order - 1] >> (32 - _HASH_BITS), lengths, total.shape[1])
    return total


def _cosine(queries: csr_array, texts: csr_array) -> Scorer:
    """Cosines of TF-IDF, through an inverted index. The counts are overwritten."""
    in_queries, in_texts = (np.bincount(side.indices, minlength=side.shape[1]) for side in (queries, texts))
    rarity: Floats = np.log((texts.shape[0] + 1) / (in_texts + 0.5), dtype=np.float32)
    products = in_queries * in_texts
    costs = np.sort(products[products > 0])
    too_costly = costs[costs.cumsum() > _PRODUCTS]
    is_used = (products > 0) & (products < (too_costly[0] if len(too_costly) else np.inf))
    for side in (queries, texts):
        side.data = (1 + np.log(side.data)) * rarity[side.indices]
        norms = np.sqrt(side.power(2).sum(axis=1))
        side.data *= is_used[side.indices] / np.repeat(norms, np.diff(side.indptr))
        side.eliminate_zeros()
    index = texts.T.tocsr()
    return lambda rows: (queries[rows] @ index).toarray()
