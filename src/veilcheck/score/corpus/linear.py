"""The `linear` classifier: one-against-the-rest least squares on TF-IDF of words, word pairs and character n-grams.

Noise turns common words into rare ones, so a sanitized document holds thousands of distinct character n-grams, and
a matrix of documents by n-grams is what makes the usual pipeline slow and large. Here n-grams lie within words, so that
matrix is a product of two small ones, documents by words and words by n-grams, and the solver only multiplies by it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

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
_LENGTH_BINS = 32
_MIXER = np.uint64(0x9E3779B97F4A7C15)

Keys = NDArray[np.uint64]
Dense = NDArray[np.float32]
Occurrences = tuple[NDArray[np.int32], Keys]
"""The text and the hash of each occurrence of a feature."""


@dataclass(frozen=True)
class Tokens:
    """The tokens of many texts, end to end: each one's text and its place in `vocabulary`."""

    rows: NDArray[np.int32]
    ids: NDArray[np.int32]
    vocabulary: list[str]
    lengths: NDArray[np.intp]

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        lists = pc.ascii_split_whitespace(pa.array(texts, pa.large_string()))
        rows = pc.list_parent_indices(lists).to_numpy().astype(np.int32)
        encoded = pc.list_flatten(lists).dictionary_encode()
        lengths = np.bincount(rows, minlength=len(texts))
        return cls(rows, encoded.indices.to_numpy(), encoded.dictionary.to_pylist(), lengths)

    def respelled(self, spell: Callable[[str], str]) -> Self:
        ids, vocabulary = pd.factorize(np.array(list(map(spell, self.vocabulary)), object))
        return replace(self, ids=ids.astype(np.int32)[self.ids], vocabulary=vocabulary.tolist())

    def select(self, texts: NDArray[np.bool_]) -> Self:
        lengths = self.lengths[texts]
        rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        return replace(self, rows=rows, ids=self.ids[texts[self.rows]], lengths=lengths)

    def at(self, place: int) -> NDArray[np.intp]:
        """Where each text that is long enough has the token at this place, which counts from its end if below 0."""
        ends = self.lengths.cumsum()
        found = (ends if place < 0 else ends - self.lengths) + place
        return np.asarray(found[(found >= ends - self.lengths) & (found < ends)])

    def pairs(self) -> NDArray[np.intp]:
        """The tokens that another follows."""
        return np.flatnonzero(self.rows[:-1] == self.rows[1:])

    def keys(self) -> Keys:
        return _hash(self.vocabulary)[self.ids]

    def runs(self, keys: Keys, size: int) -> Occurrences:
        """Every `size` tokens in a row."""
        count = max(0, len(keys) - size + 1)
        joined = keys[:count]
        for place in range(1, size):
            joined = joined * _MIXER + keys[place : place + count]
        within = self.rows[:count] == self.rows[size - 1 :]
        return self.rows[:count][within], joined[within]

    def edges(self, keys: Keys, size: int) -> Occurrences:
        """The first and the last `size` tokens, each with its place."""
        places = map(self.at, range(-size, size))
        return joined((self.rows[at], keys[at] * _MIXER + np.uint64(number)) for number, at in enumerate(places))


def joined(parts: Iterable[Occurrences]) -> Occurrences:
    rows, keys = zip(*parts, strict=True)
    return np.concatenate(rows), np.concatenate(keys)


class Linear:
    """Its training has no randomness, so one repeat tells all."""

    name = identity = "linear"
    column = "text"
    repeats = 1

    def fit(self, texts: Sequence[str], targets: NDArray[np.intp], seed: int) -> Arrays:
        model, weights = self._train(texts, targets)
        return {**model, "weights": np.hstack(list(weights))}

    def predict(self, model: Arrays, texts: Sequence[str]) -> NDArray[np.intp]:
        return np.asarray(self.apply(model, texts).argmax(axis=1))

    def apply(self, model: Arrays, texts: Sequence[str]) -> Dense:
        return Features(self._count(texts), model).times(model["weights"])

    def scores(self, train: Sequence[str], targets: NDArray[np.intp], test: Sequence[str]) -> Dense:
        """Test documents by classes. It never holds all weights, which for thousands of classes take gigabytes."""
        model, weights = self._train(train, targets)
        return np.hstack(list(map(Features(self._count(test), model).times, weights)))

    def _train(self, texts: Sequence[str], targets: NDArray[np.intp]) -> tuple[Arrays, Iterator[Dense]]:
        counts = self._count(texts)
        model = _choose_features(counts)
        features = Features(counts, model)
        classes = np.arange(targets.max() + 1)
        blocks = np.array_split(classes, -(-len(classes) // _CLASSES_AT_ONCE))
        wanted = ((targets[:, None] == block).astype(np.float32) for block in blocks)
        return model, (self._solve(features, block) for block in wanted)

    def _solve(self, features: "Features", targets: Dense) -> Dense:
        return _solve(features, targets)

    def _read(self, texts: Sequence[str]) -> tuple[Tokens, Mapping[str, tuple[float, Occurrences]]]:
        """The words, and any further kinds of features, each with its weight."""
        return Tokens.of(texts), {}

    def _count(self, texts: Sequence[str]) -> "_Counts":
        tokens, further = self._read(texts)
        keys = tokens.keys()
        grams = [_grams(word) for word in tokens.vocabulary]
        owners = np.repeat(np.arange(len(grams), dtype=np.int32), [len(spelled) for spelled in grams])
        # `_tally` numbers keys by first appearance, as the vocabulary does, so words' columns are the spelling's rows.
        kinds = {
            "word": _tally(tokens.rows, keys, len(texts)),
            "pair": _tally(*tokens.runs(keys, 2), len(texts)),
            "gram": _tally(owners, _hash([gram for spelled in grams for gram in spelled]), len(grams)),
            **{kind: _tally(*found, len(texts)) for kind, (_, found) in further.items()},
        }
        return _Counts(kinds, {kind: weight for kind, (weight, _) in further.items()}, tokens.lengths)


class _Tally(NamedTuple):
    matrix: sparse.csr_array
    keys: Keys
    """A 64-bit hash names each column."""


class _Counts(NamedTuple):
    kinds: dict[str, _Tally]
    """Documents by features, but for `gram`, which is words by n-grams."""
    further: dict[str, float]
    lengths: NDArray[np.intp]


def _grams(word: str) -> list[str]:
    padded = f" {word[:_LONGEST_SPELLED]} "
    return [padded[start : start + size] for size in _GRAM_SIZES for start in range(len(padded) - size + 1)]


def _hash(names: list[str]) -> Keys:
    return np.asarray(pd.util.hash_array(np.array(names, object), categorize=False))


def _tally(rows: NDArray[np.int32], keys: Keys, height: int) -> _Tally:
    columns, distinct = pd.factorize(keys)
    matrix = sparse.csr_array(
        (np.ones(len(keys), np.float32), (rows, columns.astype(np.int32))), (height, len(distinct))
    )
    matrix.data = 1 + np.log(matrix.data)
    return _Tally(matrix, distinct)


def _choose_features(counts: _Counts) -> Arrays:
    """The keys and inverse document frequencies of the features that two documents or more hold."""
    documents = len(counts.lengths)
    held = {kind: np.bincount(matrix.indices, minlength=len(keys)) for kind, (matrix, keys) in counts.kinds.items()}
    # An n-gram's documents, were its words independent: counting them exactly would need the product.
    absent = (counts.kinds["gram"].matrix > 0).T @ np.log1p(-held["word"] / (documents + 1))
    held["gram"] = -(documents + 1) * np.expm1(absent)
    model = {}
    for kind, holders in held.items():
        kept = holders > 1.25
        model[f"{kind}_keys"] = counts.kinds[kind].keys[kept]
        model[f"{kind}_idf"] = (1 + np.log((documents + 1) / (holders[kept] + 1))).astype(np.float32)
    return model


class Features:
    """The matrix of documents by features, as an operator. Words and pairs have unit length together, as n-grams do."""

    def __init__(self, counts: _Counts, model: Arrays) -> None:
        def weigh(kind: str) -> sparse.csr_array:
            (matrix, keys), idf = counts.kinds[kind], model[f"{kind}_idf"]
            columns = pd.Index(model[f"{kind}_keys"]).get_indexer(keys).astype(np.int32)
            found = np.flatnonzero(columns >= 0).astype(np.int32)
            return matrix @ sparse.csr_array((idf[columns[found]], (found, columns[found])), (len(keys), len(idf)))

        words, self._spelling = counts.kinds["word"].matrix, weigh("gram")
        starts = range(0, words.shape[0], _DOCUMENTS_AT_ONCE)
        norms = [_norms(words[start : start + _DOCUMENTS_AT_ONCE] @ self._spelling) for start in starts]
        self._words = _divide_rows(words, np.concatenate(norms))
        terms = unit_rows(sparse.hstack([weigh("word"), weigh("pair")], "csr"))
        further = [weight * unit_rows(weigh(kind)) for kind, weight in counts.further.items()]
        self._direct = sparse.hstack([terms, *further, _length_features(counts.lengths)], "csr")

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


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return _divide_rows(matrix, _norms(matrix))


def length_bins(lengths: NDArray[np.intp]) -> Dense:
    """Soft bins of the length's logarithm. No word-level mechanism hides a length."""
    places = np.minimum(2 * np.log2(lengths + 1), _LENGTH_BINS - 1)
    return np.asarray(np.maximum(0, 1 - np.abs(places[:, None] - np.arange(_LENGTH_BINS))), np.float32)


def _length_features(lengths: NDArray[np.intp]) -> sparse.csr_array:
    return sparse.csr_array(np.hstack([_LENGTH_WEIGHT * length_bins(lengths), np.ones((len(lengths), 1), np.float32)]))


def _solve(features: Features, targets: Dense) -> Dense:
    """Ridge regression by conjugate gradients on the weights, all classes at once, in a bounded number of steps.

    Each step lowers the loss, so the bound only regularizes a little more. Steps on the dual are cheaper, but cut short
    on a large corpus they leave an attacker that is far too weak.
    """
    residual = targets.copy()
    direction = features.transposed_times(residual)
    weights = np.zeros_like(direction)
    size = squares_of(direction)
    for _ in range(_STEPS):
        image = features.times(direction)
        step = size / (squares_of(image) + _PENALTY * squares_of(direction)).clip(1e-20)
        weights += step * direction
        residual -= step * image
        gradient = features.transposed_times(residual)
        gradient -= _PENALTY * weights
        size, previous = squares_of(gradient), size
        if size.max() < _NEGLIGIBLE:
            break
        direction *= size / previous.clip(1e-20)
        direction += gradient
    return weights


def squares_of(columns: Dense) -> Dense:
    return np.asarray(np.einsum("ij,ij->j", columns, columns))
