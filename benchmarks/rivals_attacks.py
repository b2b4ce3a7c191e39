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
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import normalize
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
    probes: int
    """How often a rival can afford to sanitize each word."""


def tfidf(analyzer="word", **options):
    pattern = r"\S+" if analyzer == "word" else None
    return TfidfVectorizer(analyzer=analyzer, token_pattern=pattern, lowercase=False, sublinear_tf=True, **options)


def svm():
    return LinearSVC(tol=0.1, dual=True, random_state=0)


@lru_cache(2)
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
    if problem.sanitize is not None:  # A word mechanism writes lower-case tokens, and no layout of its own.
        return None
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


class Channel(NamedTuple):
    """Texts as word ids. An input's id also tells its text's level of length, on which a token's ε depends."""

    size: int
    bounds: np.ndarray
    """The lengths between the three levels."""
    documents: list[np.ndarray]
    members: np.ndarray
    """A row for each document, with a 1 in its author's column."""
    inputs: np.ndarray
    outputs: np.ndarray
    """What the mechanism made of each of `inputs`."""


@lru_cache(1)
def probed(problem):
    """Each word of the train split, sanitized `problem.probes` times at each level of length where it occurs."""
    size, spellings = len(problem.vectors), np.array(problem.vectors.words, object)
    originals = word_ids(problem, problem.originals.spaced)
    lengths = np.array([len(words) for words in originals])
    bounds = np.quantile(lengths, [1 / 3, 2 / 3])
    levels = np.digitize(lengths, bounds)
    inputs, outputs = [], []
    for level in np.unique(levels):
        length = int(np.median(lengths[levels == level]))
        words = np.unique(np.concatenate([originals[row] for row in np.flatnonzero(levels == level)]))
        probes = np.resize(words, (problem.probes * len(words) // length + 1, length))
        inputs += list(probes + level * size)
        outputs += word_ids(problem, problem.sanitize([" ".join(probe) for probe in spellings[probes]]))
    documents = [words + level * size for words, level in zip(originals, levels, strict=True)]
    members = (problem.authors[:, None] == np.unique(problem.authors)).astype(np.float32)
    return Channel(size, bounds, documents, members, np.concatenate(inputs), np.concatenate(outputs))


def channel_of(problem, rows):
    """These rows of the train split, with their sanitized words added to the probes."""
    whole = probed(problem)
    documents = [whole.documents[row] for row in rows]
    inputs = np.concatenate([whole.inputs, *documents])
    outputs = np.concatenate([whole.outputs, *word_ids(problem, [problem.train.spaced[row] for row in rows])])
    return whole._replace(documents=documents, members=whole.members[rows], inputs=inputs, outputs=outputs)


def likelihoods(channel, texts):
    """ln P(text | author), with P(y | author) = Σ P(y | x) P(x | author) smoothed toward the mean."""
    size = channel.size
    seen = sparse.csr_matrix((np.ones(len(channel.inputs)), (channel.inputs, channel.outputs)), (3 * size, size))
    law = normalize(seen, "l1").multiply(seen > 1).tocsr()  # An output seen once is mostly noise.
    written = counts([words % size for words in channel.documents], size).log1p().T @ channel.members
    chances, mean = normalize(written.T, "l1"), written.sum(axis=1) / written.sum()
    found, levels = counts(texts, size).log1p(), np.digitize([len(text) for text in texts], channel.bounds)
    scores = np.zeros((len(texts), len(chances)))
    for level in np.unique(levels):
        part = law[level * size : (level + 1) * size]
        noise = max(1 - (mean @ part).sum(), 0.01) / size
        ratios = ((chances + mean) / 2 @ part + noise) / (mean @ part + noise)
        scores[levels == level] = found[levels == level] @ np.log(ratios).T
    return scores


def through_the_noise(problem):
    """Naive Bayes, with a law that it samples."""
    if problem.sanitize is None:
        return None
    channel = channel_of(problem, np.arange(len(problem.authors)))
    scores = likelihoods(channel, word_ids(problem, problem.test.spaced)) + np.log(channel.members.sum(axis=0))
    return np.unique(problem.authors)[scores.argmax(axis=1)]


def draws(channel, times):
    """The documents sanitized again and again, by picking among the outputs seen for each word."""
    outputs, seen = channel.outputs[np.argsort(channel.inputs, kind="stable")], np.bincount(channel.inputs)
    words, ends = np.concatenate(channel.documents), np.cumsum([len(words) for words in channel.documents])
    first, choices, rng = (seen.cumsum() - seen)[words], seen[words], np.random.default_rng(0)
    for _ in range(times):
        yield np.split(outputs[first + (rng.random(len(words)) * choices).astype(int)], ends[:-1])


def more_draws(problem):
    """A linear model of words, on 20 draws of the train split."""
    if problem.sanitize is None:
        return None
    channel = channel_of(problem, np.arange(len(problem.authors)))
    drawn = sparse.vstack([counts(texts, channel.size) for texts in draws(channel, 20)])
    linear = SGDClassifier("modified_huber", alpha=1e-4, max_iter=1, tol=None, average=True, random_state=0)
    model = make_pipeline(TfidfTransformer(sublinear_tf=True), linear).fit(drawn, np.tile(problem.authors, 20))
    return model.predict(counts(word_ids(problem, problem.test.spaced), channel.size))


def pair_codes(words):
    return (words[:-1] * 40_009 + words[1:]) % 4_194_301


def features(texts, size, pairs):
    """Counts of words, of common pairs, of the first two and last three words by place, and the length."""
    words, lengths = np.concatenate(texts), np.array([len(text) for text in texts])
    each, ends, owner = np.arange(len(texts)), lengths.cumsum(), np.repeat(np.arange(len(texts)), lengths)
    pair = pairs[pair_codes(words)]
    known = (pair >= 0) & (owner[:-1] == owner[1:])
    blocks = [(owner, words, size), (owner[1:][known], pair[known], pairs.max() + 1)]
    for place in (ends - lengths, ends - lengths + 1, ends - 3, ends - 2, ends - 1):
        blocks.append((each, np.minimum(words[np.clip(place, ends - lengths, ends - 1)], 3000), 3001))
    blocks.append((each, (4 * np.log(lengths)).astype(int), 60))
    rows, columns, widths = zip(*blocks, strict=True)
    columns = np.concatenate([column + sum(widths[:number]) for number, column in enumerate(columns)])
    entries = np.ones(len(columns), np.float32), (np.concatenate(rows), columns)
    return sparse.csr_matrix(entries, (len(texts), sum(widths)))


def softmax_scores(channel, texts):
    """Softmax regression by Adagrad, with a new draw for each pass. It gives scores early on, and at the end."""
    seen = sum(np.bincount(pair_codes(np.concatenate(drawn)), minlength=1 << 22) for drawn in draws(channel, 2))
    pairs = np.where(seen >= 6, np.cumsum(seen >= 6) - 1, -1)
    weighting = TfidfTransformer(sublinear_tf=True).fit(features(next(draws(channel, 1)), channel.size, pairs))
    test, members = weighting.transform(features(texts, channel.size, pairs)), channel.members
    weights, bias = np.zeros((test.shape[1], members.shape[1]), np.float32), np.log(members.mean(axis=0))
    squares, scores, rng = np.full(len(weights), 0.1, np.float32), [], np.random.default_rng(0)
    for drawn in draws(channel, 24):
        train = weighting.transform(features(drawn, channel.size, pairs))
        for rows in np.array_split(rng.permutation(len(members)), 3):
            errors = softmax(train[rows] @ weights + bias, axis=1) - members[rows]
            gradient = train[rows].T @ errors
            squares += np.vecdot(gradient, gradient)
            weights -= gradient * (1.5 / np.sqrt(squares))[:, None]
            bias -= errors.mean(axis=0)
        scores.append(test @ weights + bias)
    return [np.mean(scores[2:6], axis=0), np.mean(scores[12:], axis=0)]


def vector_scores(channel, texts, matrix):
    """Discriminant analysis of the mean word vector, which keeps some meaning when no word survives."""
    train = sparse.vstack([counts(drawn, channel.size) for drawn in draws(channel, 3)])
    model = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.05)
    model.fit(normalize(train, "l1") @ matrix, np.tile(channel.members.argmax(axis=1), 3))
    return model.predict_log_proba(normalize(counts(texts, channel.size), "l1") @ matrix)


def length_scores(channel, texts):
    """ln P(length | author), by a kernel."""
    gaps = np.log([[len(text)] for text in texts]) - np.log([len(words) for words in channel.documents])
    return np.log((np.exp(-0.5 * (gaps / 0.15) ** 2) @ channel.members + 0.5) / channel.members.sum(axis=0))


def all_scores(problem, rows, spaced):
    """Text by author by model, for models that learn from these rows of the train split."""
    channel, texts = channel_of(problem, rows), word_ids(problem, spaced)
    originals = tuple(problem.originals.spaced[row] for row in rows)
    scores = [
        static_model(originals, tuple(problem.authors[rows])).decision_function(spaced),
        *softmax_scores(channel, texts),
        likelihoods(channel, texts),
        vector_scores(channel, texts, problem.vectors.matrix),
        length_scores(channel, texts),
        np.tile(np.log(channel.members.sum(axis=0)), (len(texts), 1)),
    ]
    return np.stack(scores, axis=-1)


def stacked(problem):
    """Several models of words, which know the mechanism."""
    if problem.sanitize is None:
        return None
    return stack(
        problem, lambda rows, texts: all_scores(problem, rows, texts), problem.train.spaced, problem.test.spaced
    )


def stack(problem, score, train, test):
    """The sum of several models' scores, with weights that are fitted on a held-out fifth of the train split."""
    rows = np.random.default_rng(0).permutation(len(problem.authors))
    held, kept = np.split(rows, [len(rows) // 5])
    scores = score(kept, [train[row] for row in held])
    truth = problem.authors[held, None] == np.unique(problem.authors)

    def loss(weights):
        logs = log_softmax(scores @ weights, axis=1)
        return weights @ weights - (truth * logs).sum(), 2 * weights + np.tensordot(np.exp(logs) - truth, scores)

    weights = minimize(loss, np.zeros(scores.shape[-1]), jac=True).x
    combined = score(np.sort(rows), test) @ weights
    return np.unique(problem.authors)[combined.argmax(axis=1)]


def runs(tokens, sizes):
    return [" ".join(tokens[start : start + size]) for size in sizes for start in range(len(tokens) - size + 1)]


def ends(tokens):
    whole = [f"{side} {part}" for size in range(1, 6) for side, part in (("^", tokens[:size]), ("$", tokens[-size:]))]
    return whole + [f"{place} {tokens[place]}" for place in range(-4, 4) if -len(tokens) <= place < len(tokens)]


def layout_features(text):
    """Six kinds of features. An outline is a shape without the word's length."""
    tokens = layout_tokens(text)
    outlines = [re.sub(r"([xX])\1+", r"\1+", token) for token in tokens]
    marks = [outline for outline in outlines if outline != "x+"]
    in_a_row = runs(tokens, (1, 2)), runs(tokens, (3, 4)), runs(outlines, (1, 2, 3, 4)), runs(marks, (1, 2, 3))
    return *in_a_row, ends(tokens), ends(outlines)


def layout_tokens(text):
    return re.findall(r"\w+|\W{2,}|[^\w ]", shapes(text))


def markov_scores(documents, members):
    """ln P(text | author) / P(text) for the documents after those of `members`, given 0 to 3 tokens of context."""
    tokens = np.unique([token for one in documents for token in [*[""] * 3, *one, "end"]], return_inverse=True)[1]
    places, owners = np.flatnonzero(tokens), np.repeat(np.arange(len(documents)), [len(one) + 1 for one in documents])
    known, contexts, scores = owners < len(members), np.zeros_like(places), []
    texts = sparse.csr_matrix((np.ones((~known).sum()), (owners[~known] - len(members), np.arange((~known).sum()))))

    def seen(keys):
        table = sparse.csr_matrix((np.ones(known.sum()), (keys[known], owners[known])), (keys.max() + 1, len(members)))
        return (table @ members)[keys[~known]]

    def extended(back):
        return np.unique(contexts * (tokens.max() + 1) + tokens[places - back], return_inverse=True)[1]

    own = mean = 1 / tokens.max()
    for order in range(4):
        contexts = extended(order) if order else contexts
        hits, tries = seen(extended(0)), seen(contexts)
        mean = (hits.sum(axis=1, keepdims=True) + 60 * mean) / (tries.sum(axis=1, keepdims=True) + 60)
        own = (hits + 30 * (own + mean)) / (tries + 60) if order else (hits + 300 * mean) / (tries + 300)
        scores.append(texts @ np.log(own / mean) / np.sqrt(texts.sum(axis=1).A))
    return scores


def layout_scores(problem, rows, written):
    texts, authors = [problem.train.written[row] for row in rows] + written, problem.authors[rows]
    members = (authors[:, None] == np.unique(authors)).astype(float)
    kinds = zip(*(layout_features(text) for text in texts), strict=True)
    blocks = [tfidf(list, min_df=2).fit_transform(kind) for kind in kinds]
    matrix = sparse.hstack([*blocks[:4], blocks[4] / 2, blocks[5] / 2], "csr") / 2
    linear = svm().fit(matrix[: len(rows)], authors).decision_function(matrix[len(rows) :])
    prior = np.tile(np.log(members.sum(axis=0)), (len(written), 1))
    return np.stack([5 * linear, *markov_scores(list(map(layout_tokens, texts)), members), prior], axis=-1)


def stacked_layout(problem):
    """A support vector machine on long runs of shapes and marks and on a text's ends, and Markov chains of shapes."""
    if problem.sanitize is not None:
        return None
    train, test = problem.train.written, problem.test.written
    return stack(problem, lambda rows, texts: layout_scores(problem, rows, texts), train, test)


RIVALS = [static, adaptive, through_the_noise, more_draws, as_published, stacked, stacked_layout]
