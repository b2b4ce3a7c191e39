"""The `linear` classifier: one-against-the-rest least squares on TF-IDF of words, word pairs and character n-grams.

Noise turns common words into rare ones, so a sanitized document holds thousands of distinct character n-grams, and
a matrix of documents by n-grams is what makes the usual pipeline slow and large. Here n-grams lie within words, so that
matrix is a product of two small ones, documents by words and words by n-grams, and the solver only multiplies by it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from veilcheck.score.corpus.cache import Arrays

_GRAM_SIZES = (2, 3, 4)
_LONGEST_SPELLED = 40
_PENALTY = 0.5
_STEPS = 30
_NEGLIGIBLE = 1e-6
_CLASSES_AT_ONCE = 32
_DOCUMENTS_AT_ONCE = 1000
_LENGTH_WEIGHT = 0.2

Keys = NDArray[np.uint64]
Dense = NDArray[np.float32]


class Linear:
    """Its training has no randomness, so one repeat tells all."""

    name = identity = "linear"
    repeats = 1

    def fit(self, texts: Sequence[str], targets: NDArray[np.intp], seed: int) -> Arrays:
        counts = _count(texts)
        model = _choose_features(counts)
        features = _Features(counts, model)
        del counts
        classes = np.arange(targets.max() + 1)
        blocks = np.array_split(classes, -(-len(classes) // _CLASSES_AT_ONCE))
        weights = [_solve(features, (targets[:, None] == block).astype(np.float32)) for block in blocks]
        return {**model, "weights": np.hstack(weights)}

    def predict(self, model: Arrays, texts: Sequence[str]) -> NDArray[np.intp]:
        return np.asarray(_Features(_count(texts), model).times(model["weights"]).argmax(axis=1))


@dataclass(frozen=True)
class _Counts:
    """Documents by features, and words by n-grams. A feature is named by a 64-bit hash."""

    words: sparse.csr_array
    word_keys: Keys
    pairs: sparse.csr_array
    pair_keys: Keys
    spelling: sparse.csr_array
    gram_keys: Keys
    lengths: NDArray[np.intp]


def _count(texts: Sequence[str]) -> _Counts:
    lists = pc.ascii_split_whitespace(pa.array(texts, pa.large_string()))
    rows = pc.list_parent_indices(lists).to_numpy().astype(np.int32)
    encoded = pc.list_flatten(lists).dictionary_encode()
    vocabulary = encoded.dictionary.to_pylist()
    tokens = _hash(vocabulary)[encoded.indices.to_numpy()]
    adjacent = rows[:-1] == rows[1:]
    pairs = (tokens[:-1] * np.uint64(0x9E3779B97F4A7C15) + tokens[1:])[adjacent]
    grams = [_grams(word) for word in vocabulary]
    owners = np.repeat(np.arange(len(grams), dtype=np.int32), [len(spelled) for spelled in grams])
    # `_tally` numbers keys by first appearance, as the dictionary does, so the words' columns are the spelling's rows.
    return _Counts(
        *_tally(rows, tokens, len(texts)),
        *_tally(rows[1:][adjacent], pairs, len(texts)),
        *_tally(owners, _hash([gram for spelled in grams for gram in spelled]), len(grams)),
        np.bincount(rows, minlength=len(texts)),
    )


def _grams(word: str) -> list[str]:
    padded = f" {word[:_LONGEST_SPELLED]} "
    return [padded[start : start + size] for size in _GRAM_SIZES for start in range(len(padded) - size + 1)]


def _hash(names: list[str]) -> Keys:
    return np.asarray(pd.util.hash_array(np.array(names, object), categorize=False))


def _tally(rows: NDArray[np.int32], keys: Keys, height: int) -> tuple[sparse.csr_array, Keys]:
    columns, distinct = pd.factorize(keys)
    matrix = sparse.csr_array(
        (np.ones(len(keys), np.float32), (rows, columns.astype(np.int32))), (height, len(distinct))
    )
    matrix.data = 1 + np.log(matrix.data)
    return matrix, distinct


def _choose_features(counts: _Counts) -> Arrays:
    """The keys and inverse document frequencies of the features that two documents or more hold."""
    documents = counts.words.shape[0]
    words, pairs = (np.bincount(part.indices, minlength=part.shape[1]) for part in (counts.words, counts.pairs))
    # An n-gram's documents, were its words independent: counting them exactly would need the product.
    absent = (counts.spelling > 0).T @ np.log1p(-words / (documents + 1))
    grams = -(documents + 1) * np.expm1(absent)
    model = {}
    for kind, keys, held in (
        ("word", counts.word_keys, words),
        ("pair", counts.pair_keys, pairs),
        ("gram", counts.gram_keys, grams),
    ):
        kept = held > 1.25
        model[f"{kind}_keys"] = keys[kept]
        model[f"{kind}_idf"] = (1 + np.log((documents + 1) / (held[kept] + 1))).astype(np.float32)
    return model


class _Features:
    """The matrix of documents by features, as an operator. Words and pairs have unit length together, as n-grams do."""

    def __init__(self, counts: _Counts, model: Arrays) -> None:
        def weigh(matrix: sparse.csr_array, keys: Keys, kind: str) -> sparse.csr_array:
            idf = model[f"{kind}_idf"]
            columns = pd.Index(model[f"{kind}_keys"]).get_indexer(keys).astype(np.int32)
            found = np.flatnonzero(columns >= 0).astype(np.int32)
            return matrix @ sparse.csr_array((idf[columns[found]], (found, columns[found])), (len(keys), len(idf)))

        terms = sparse.hstack(
            [weigh(counts.words, counts.word_keys, "word"), weigh(counts.pairs, counts.pair_keys, "pair")], "csr"
        )
        self._spelling = weigh(counts.spelling, counts.gram_keys, "gram")
        starts = range(0, terms.shape[0], _DOCUMENTS_AT_ONCE)
        norms = [_norms(counts.words[start : start + _DOCUMENTS_AT_ONCE] @ self._spelling) for start in starts]
        self._words = _divide_rows(counts.words, np.concatenate(norms))
        self._direct = sparse.hstack([_divide_rows(terms, _norms(terms)), _length_features(counts.lengths)], "csr")

    def times(self, weights: Dense) -> Dense:
        direct, grams = np.split(weights, [self._direct.shape[1]])
        return np.asarray(self._direct @ direct + self._words @ (self._spelling @ grams))

    def transposed_times(self, scores: Dense) -> Dense:
        return np.vstack([self._direct.T @ scores, self._spelling.T @ (self._words.T @ scores)])


def _norms(matrix: sparse.csr_array) -> Dense:
    squares = sparse.csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    return np.asarray(np.sqrt(squares @ np.ones(matrix.shape[1], np.float32)))


def _divide_rows(matrix: sparse.csr_array, norms: Dense) -> sparse.csr_array:
    data = matrix.data / np.repeat(norms.clip(1e-6), np.diff(matrix.indptr))
    return sparse.csr_array((data, matrix.indices, matrix.indptr), matrix.shape)


def _length_features(lengths: NDArray[np.intp]) -> sparse.csr_array:
    """Soft bins of the length's logarithm, and a constant. No word-level mechanism hides a length."""
    bins = np.maximum(0, 1 - np.abs(2 * np.log2(lengths + 1)[:, None] - np.arange(32)))
    return sparse.csr_array(np.hstack([_LENGTH_WEIGHT * bins, np.ones((len(lengths), 1))]).astype(np.float32))


def _solve(features: _Features, targets: Dense) -> Dense:
    """Ridge regression by conjugate gradients on the weights, all classes at once, in a bounded number of steps.

    Each step lowers the loss, so the bound only regularizes a little more. Steps on the dual are cheaper, but cut short
    on a large corpus they leave an attacker that is far too weak.
    """
    residual = targets.copy()
    direction = features.transposed_times(residual)
    weights = np.zeros_like(direction)
    size = _squares(direction)
    for _ in range(_STEPS):
        image = features.times(direction)
        step = size / (_squares(image) + _PENALTY * _squares(direction)).clip(1e-20)
        weights += step * direction
        residual -= step * image
        gradient = features.transposed_times(residual)
        gradient -= _PENALTY * weights
        size, previous = _squares(gradient), size
        if size.max() < _NEGLIGIBLE:
            break
        direction *= size / previous.clip(1e-20)
        direction += gradient
    return weights


def _squares(columns: Dense) -> Dense:
    return np.asarray(np.einsum("ij,ij->j", columns, columns))
