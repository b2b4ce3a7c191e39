import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from support.scoring import make_corpus, row
from veilcheck.corpus.load import load_corpus
from veilcheck.corpus.settings import DatasetSettings
from veilcheck.score.corpus import linear, published
from veilcheck.score.corpus.stage import score_original
from veilcheck.score.corpus.summary import summarize_frames
from veilcheck.score.settings import ScoreSettings


def guesses(train, targets, test):
    classifier = linear.Linear()
    return classifier.predict(classifier.fit(train, np.array(targets), 0), test).tolist()


@pytest.fixture
def problem():
    corpus = make_corpus(train=60, test=0)
    counts = linear.Linear()._count(corpus["text"].tolist())
    features = linear.Features(counts, linear._choose_features(counts))
    return features, pd.get_dummies(corpus["author"]).to_numpy(np.float32)


def test_the_solver_finds_scikit_learns_ridge_regression(problem):
    features, targets = problem
    matrix = features.transposed_times(np.eye(len(targets), dtype=np.float32)).T
    expected = Ridge(linear._PENALTY, fit_intercept=False).fit(matrix, targets).predict(matrix)
    np.testing.assert_allclose(features.times(linear._solve(features, targets)), expected, atol=0.02)


def test_the_solver_of_as_published_finds_scikit_learns_support_vector_machine(problem):
    features, targets = problem
    matrix = features.transposed_times(np.eye(len(targets), dtype=np.float32)).T
    peer = LinearSVC(C=1 / (2 * published._PENALTY), fit_intercept=False, tol=1e-8).fit(matrix, targets.argmax(axis=1))
    found = features.times(published._support_vectors(features, targets))
    np.testing.assert_allclose(found, peer.decision_function(matrix), atol=0.02)


def test_the_naive_bayes_of_as_published_is_scikit_learns_mixed_with_the_mean_author(problem):
    features, targets = problem
    matrix = features.transposed_times(np.eye(len(targets), dtype=np.float32)).T
    used = matrix.sum(axis=0) > 0
    own = np.exp(MultinomialNB(alpha=1e-9).fit(matrix[:, used], targets.argmax(axis=1)).feature_log_prob_)
    mean = matrix[:, used].sum(axis=0) / matrix.sum()
    found = published._naive_bayes(features, targets)[used].T
    np.testing.assert_allclose(found, np.log((own + mean) / 2 / mean), atol=1e-3)


def test_a_solver_that_is_cut_short_has_only_ever_improved(problem, monkeypatch):
    features, targets = problem
    losses = []
    for steps in range(8):
        monkeypatch.setattr(linear, "_STEPS", steps)
        weights = linear._solve(features, targets)
        losses.append(((features.times(weights) - targets) ** 2).sum() + linear._PENALTY * (weights**2).sum())
    assert (np.diff(losses) < 0).all()


def test_word_order_alone_is_learnt():
    assert guesses(["dog bites man", "man bites dog"] * 3, [0, 1] * 3, ["man bites dog", "dog bites man"]) == [1, 0]


def test_spelling_alone_is_learnt():
    train = ["colour", "flavour", "humour", "realize", "organize", "baptize"]
    assert guesses(train, [0, 0, 0, 1, 1, 1], ["odour", "seize"]) == [0, 1]


def test_length_alone_is_learnt():
    """A word-level mechanism keeps the length, however much noise it adds."""
    words = iter(chr(0x4E00 + n) for n in range(1000))
    texts = [" ".join(next(words) for _ in range(length)) for length in [4, 30] * 11]
    assert guesses(texts[2:], [0, 1] * 10, texts[:2]) == [0, 1]


def test_more_classes_than_one_block_holds_are_learnt():
    texts = [f"from writer{n}" for n in range(70)]
    assert guesses(texts * 3, [*range(70)] * 3, texts) == [*range(70)]


@pytest.mark.parametrize(("train", "targets"), [(["only"], [0]), (["a", "b", "c"], [0, 0, 1])])
def test_with_nothing_to_learn_it_names_the_commonest_class(train, targets):
    assert guesses(train, targets, ["unseen"]) == [0]


def test_it_names_the_authors_of_the_enron_mail(shared, tmp_path):
    settings = DatasetSettings(path=shared / "corpora/enron_sent_top28.jsonl", text="text", author="author", id="id")
    observations = score_original(
        ScoreSettings().groups["attack"], load_corpus("enron", settings)[0], cache=tmp_path, seed=0
    )
    summary = summarize_frames([({"dataset": "enron"}, "attack", observations)])
    assert row(summary, "attack_static_f1", "original")["value"] >= 0.85
