"""The rivals of rivals.py: what a researcher might write in an afternoon. They share no code with our attackers.

Each takes a `Problem` and names an author for each test text, or returns None if the mechanism does not allow it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import LabelBinarizer, normalize
from sklearn.svm import LinearSVC


class Texts(NamedTuple):
    written: list[str]
    spaced: list[str]
    """Lower-case tokens with a space between them."""


@dataclass(frozen=True, eq=False)
class Problem:
    originals: Texts
    train: Texts
    """The originals, sanitized."""
    authors: np.ndarray
    test: Texts
    sanitize: Callable[[list[str]], list[str]] | None
    """The word mechanism, with the rival's own noise. It gives spaced tokens."""
    vectors: object
    """That mechanism's `veilcheck.Vectors`."""


def tfidf(analyzer="word", **options):
    pattern = r"\S+" if analyzer == "word" else None
    return TfidfVectorizer(analyzer=analyzer, token_pattern=pattern, lowercase=False, sublinear_tf=True, **options)


def svm():
    return LinearSVC(tol=0.1, dual=True, random_state=0)


@lru_cache(1)
def static_model(originals, authors):
    features = make_union(tfidf(ngram_range=(1, 2), min_df=2), tfidf("char_wb", ngram_range=(3, 3), min_df=2))
    return make_pipeline(features, svm()).fit(originals, authors)


def static(problem):
    """Words, word pairs and characters, learnt from the originals."""
    return static_model(tuple(problem.originals.spaced), tuple(problem.authors)).predict(problem.test.spaced)


def adaptive(problem):
    """Words and word pairs, learnt from the sanitized train split."""
    model = make_pipeline(tfidf(ngram_range=(1, 2), min_df=2), svm())
    return model.fit(problem.train.spaced, problem.authors).predict(problem.test.spaced)


def shapes(text):
    return re.sub(r"\d", "0", re.sub("[A-Z]", "X", re.sub("[a-z]", "x", text)))


def as_published(problem):
    """Runs of case, punctuation and white space, and of the words' shapes."""
    signs = tfidf(analyzer="char", ngram_range=(1, 5), min_df=3, preprocessor=lambda text: squeezed(text))
    words = tfidf(ngram_range=(1, 2), min_df=2, preprocessor=lambda text: shapes(text))
    model = make_pipeline(make_union(signs, words), svm())
    return model.fit(problem.train.written, problem.authors).predict(problem.test.written)


def squeezed(text):
    """Shapes without the lengths of words. White space is spelled out, or scikit-learn would merge it."""
    return re.sub("x+", "x", shapes(text)).replace(" ", "_").replace("\n", "¶")


def word_ids(problem, texts):
    return [problem.vectors.ids(text.split()) for text in texts]


def counts(documents, width):
    """A row for each array of ids."""
    ends = np.cumsum([0, *map(len, documents)])
    matrix = sparse.csr_matrix(
        (np.ones(ends[-1], np.float32), np.concatenate(documents), ends), (len(documents), width)
    )
    matrix.sum_duplicates()
    return matrix


@lru_cache(1)
def channel(problem):
    """Outputs seen for each word, at three lengths of text, since a shorter text gets a larger ε a token.

    It gives the train split as ids of (length, word), and many inputs in those ids beside their outputs.
    """
    size = len(problem.vectors)
    originals = word_ids(problem, problem.originals.spaced)
    lengths = np.array([len(words) for words in originals])
    levels = np.digitize(lengths, np.quantile(lengths, [1 / 3, 2 / 3]))
    documents = [words + level * size for words, level in zip(originals, levels, strict=True)]
    inputs, outputs = list(documents), word_ids(problem, problem.train.spaced)
    for level in np.unique(levels):
        length = int(np.median(lengths[levels == level]))
        words = np.unique(np.concatenate([originals[place] for place in np.flatnonzero(levels == level)]))
        probes = np.resize(words, (16 * len(words) // length + 1, length))
        inputs += list(probes + level * size)
        outputs += word_ids(
            problem, problem.sanitize([" ".join(map(problem.vectors.words.__getitem__, row)) for row in probes])
        )
    return documents, np.concatenate(inputs), np.concatenate(outputs)


def through_the_noise(problem):
    """Naive Bayes on P(y | author) = Σ P(y | x) P(x | author), with a sampled law, smoothed toward the mean."""
    if problem.sanitize is None:
        return None
    size = len(problem.vectors)
    documents, inputs, outputs = channel(problem)
    law = normalize(sparse.csr_matrix((np.ones(len(inputs)), (inputs, outputs)), (3 * size, size)), "l1")
    names, authors = np.unique(problem.authors, return_inverse=True)
    membership = sparse.csr_matrix(LabelBinarizer().fit_transform(authors).T)
    expected = (membership @ counts(documents, 3 * size) @ law).toarray()
    mean = 0.5 * expected.sum(axis=0) / expected.sum() + 0.5 / size
    chances = 0.5 * normalize(expected, "l1") + 0.5 * mean
    scores = counts(word_ids(problem, problem.test.spaced), size) @ np.log(chances / mean).T
    return names[(scores + np.log(np.bincount(authors))).argmax(axis=1)]


def redraw(problem, times):
    """The train split sanitized `times` times more, by picking among the outputs seen for each word."""
    documents, inputs, outputs = channel(problem)
    outputs, seen = outputs[np.argsort(inputs, kind="stable")], np.bincount(inputs)
    words, ends = np.concatenate(documents), np.cumsum([len(document) for document in documents])
    rng, first = np.random.default_rng(0), (seen.cumsum() - seen)[words]
    return [text for _ in range(times) for text in np.split(outputs[first + rng.integers(seen[words])], ends[:-1])]


def more_draws(problem):
    """A linear model of words on 20 draws of the train split."""
    if problem.sanitize is None:
        return None
    size = len(problem.vectors)
    model = make_pipeline(
        TfidfTransformer(sublinear_tf=True),
        SGDClassifier("modified_huber", alpha=3e-5, max_iter=3, tol=None, average=True, random_state=0),
    )
    model.fit(counts(redraw(problem, 20), size), np.tile(problem.authors, 20))
    return model.predict(counts(word_ids(problem, problem.test.spaced), size))


RIVALS = [static, adaptive, through_the_noise, more_draws, as_published]
