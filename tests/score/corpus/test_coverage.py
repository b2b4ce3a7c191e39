"""Intervals against a known truth: each of these simulated studies is run many times."""

import numpy as np
import pytest

from support.scoring import make_corpus, noise, row, sanitize, score
from veilcheck.score.corpus.observations import StageObservations
from veilcheck.score.corpus.rows import paired_difference, value_row

STUDIES, DOCUMENTS, FOLDS, WORDS = 500, 200, 5, 100


def observed(hits, cross_validated=False):
    """`hits` has a row for each draw of the noise, and a column for each document."""
    repeat, position = np.indices(hits.shape).reshape(2, -1)
    columns = {"position": position, "cluster": position, "repeat": repeat, "value": hits.ravel() * 1.0}
    everywhere = np.ones(hits.size, bool)
    return StageObservations(
        columns | {"weight": everywhere * 1.0, "ok": everywhere, "largely_unknown": ~everywhere},
        stage="sanitized", reconstructor="none", metric="attack_adaptive_f1", method="linear", sample=0,
        flags=frozenset(), plugin=None, cross_validated=cross_validated,
    )  # fmt: skip


def coverage(records, truth):
    return np.mean([record["low"] <= truth <= record["high"] for record in records])


class Authors:
    """Each writes 30 words a document from a law of their own, and noise keeps a share of those words."""

    def __init__(self, count, signal):
        self.random, self.count = np.random.default_rng(0), count
        laws = np.exp(signal * self.random.normal(size=(count, WORDS)))
        self.laws = laws / laws.sum(axis=1, keepdims=True)

    def write(self, documents, kept_shares):
        authors = np.arange(documents) % self.count
        counts = self.random.multinomial(30, self.laws[authors])
        return authors, [self.random.binomial(counts, share) for share in kept_shares]

    def name(self, authors, counts, tested):
        """Whether naive Bayes, trained on the other documents, names each tested one's author."""
        seen = np.eye(self.count)[authors[~tested]].T @ counts[~tested] + 1
        return (counts[tested] @ np.log(seen / seen.sum(axis=1, keepdims=True)).T).argmax(axis=1) == authors[tested]

    def truth(self, kept_share):
        """The accuracy on fresh documents, with as many to train on as a fold has."""
        tested = np.arange(2 * DOCUMENTS) >= DOCUMENTS - DOCUMENTS // FOLDS
        corpora = (self.write(2 * DOCUMENTS, [kept_share]) for _ in range(STUDIES))
        return np.mean([self.name(authors, counts, tested).mean() for authors, (counts,) in corpora])

    def cross_validate(self, *kept_shares):
        authors, texts = self.write(DOCUMENTS, kept_shares)
        folds = np.arange(DOCUMENTS) * FOLDS // DOCUMENTS
        hits = [np.concatenate([self.name(authors, one, folds == fold) for fold in range(FOLDS)]) for one in texts]
        return [observed(one[None], cross_validated=True) for one in hits]


@pytest.mark.slow
@pytest.mark.parametrize(("count", "signal"), [(2, 0), (2, 0.15), (8, 0.4)])
def test_intervals_of_folds_and_of_their_paired_differences_cover_the_truth(count, signal):
    authors = Authors(count, signal)
    whole, noisy = authors.truth(1), authors.truth(0.5)
    studies = [authors.cross_validate(1, 0.5) for _ in range(STUDIES)]
    assert 0.92 <= coverage([value_row(first) for first, _ in studies], whole) < 0.995
    assert coverage([vars(paired_difference(*both)) for both in studies], whole - noisy) >= 0.92


def test_intervals_of_repeats_and_of_their_paired_differences_cover_the_truth():
    random, studies = np.random.default_rng(0), []
    for _ in range(STUDIES):
        exposure = random.beta(0.6, 1.4, DOCUMENTS)  # Its mean is 0.3. Some documents leak in every draw.
        studies.append([observed(random.random((3, DOCUMENTS)) < exposure * share) for share in (1, 0.5)])
    assert 0.92 <= coverage([value_row(first) for first, _ in studies], 0.3) < 0.98
    assert 0.92 <= coverage([vars(paired_difference(*both)) for both in studies], 0.15) < 0.98


def test_a_study_with_folds_widens_its_classifiers_intervals(tmp_path):
    corpus = make_corpus(train=0, test=300)
    corpus["fold"] = np.where(corpus["split"] == "test", corpus.index % 3, -1)
    utility = row(score(tmp_path, corpus, sanitize(corpus, noise(0.7)), metrics=["utility"]), "utility_f1")
    binomial = 2 * 1.96 * np.sqrt(utility["value"] * (1 - utility["value"]) / 300)
    assert utility["n"] == 300 and utility["high"] - utility["low"] == pytest.approx(1.3 * binomial, rel=0.1)
