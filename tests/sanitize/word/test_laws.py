"""Each closed form, written out here from its definition, against the library's law and its sampler."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import chisquare

from support.vectors import toy_vectors
from veilcheck import Sanitizer, Streams


def normalised(weights):
    return weights / weights.sum(axis=1, keepdims=True)


def distances(mechanism):
    return cdist(mechanism.vectors.matrix, mechanism.vectors.matrix)


def santext(mechanism, epsilon):
    return normalised(np.exp(-epsilon * distances(mechanism) / 2))


def tem(mechanism, epsilon, beta):
    radius = 2 / epsilon * np.log((1 - beta) * (len(mechanism.vectors) - 1) / beta)
    return normalised(np.exp(-epsilon * np.minimum(distances(mechanism), radius) / 2))


def santext_plus(mechanism, epsilon):
    size = len(mechanism.vectors)
    sensitive = np.arange(size) >= size - size // 2
    drawn = normalised(np.exp(-epsilon * distances(mechanism) / 2) * sensitive)
    return np.where(sensitive[:, None], drawn, 0.2 * drawn + 0.8 * np.eye(size))


def diffractor(mechanism, epsilon, variant):
    size = len(mechanism.vectors)
    places, moves = np.arange(size), np.arange(-2000, 2001)
    if variant == "tem":
        by_place = normalised(np.exp(-epsilon * np.minimum(abs(places[:, None] - places), 5) / 2))
    else:
        chances = np.tanh(epsilon / 2) * np.exp(-epsilon * abs(moves))
        by_place = np.array([np.bincount(np.clip(place + moves, 0, size - 1), chances) for place in places])
    return np.mean([by_place[np.ix_(np.argsort(words), np.argsort(words))] for words in mechanism.lists], axis=0)


def custext(mechanism, epsilon):
    together = mechanism.clusters[:, None] == mechanism.clusters
    inside = distances(mechanism) * together
    diameters = (together * inside.max(axis=1)).max(axis=1, keepdims=True)
    return normalised(np.exp(epsilon * (1 - inside / diameters) / 2) * together)


LAWS = [
    ("santext", {}, santext),
    ("tem", {"beta": 0.001}, tem),
    ("tem", {"beta": 0.6}, tem),
    ("santext_plus", {}, santext_plus),
    ("diffractor", {"variant": "geometric"}, diffractor),
    ("diffractor", {"variant": "tem"}, diffractor),
    ("custext", {}, custext),
]
every_law = pytest.mark.parametrize(("kind", "options", "definition"), LAWS)
every_table = pytest.mark.parametrize("size", [5, 300])


def build(kind, size, **options):
    return Sanitizer(kind, 1, vectors=toy_vectors(size, 3), **options).mechanism


@every_law
@every_table
@pytest.mark.parametrize("epsilon", [0.1, 2])
def test_the_law_is_the_definition_and_keeps_the_claim(kind, options, definition, size, epsilon):
    mechanism = build(kind, size, **options)
    np.testing.assert_allclose(
        mechanism.law(epsilon), definition(mechanism, epsilon, **options), rtol=1e-9, atol=1e-300
    )
    words = np.arange(size + 1)
    logs = mechanism.log_law(words[:, None], words[~mechanism.discloses(words)], epsilon)
    for first in words[:: 1 + size // 20]:
        possible = np.isfinite(logs[first])
        loss = (logs[first, possible] - logs[:, possible]).max(axis=1)
        assert (loss <= mechanism.loss_bound(np.full(size + 1, first), words, epsilon) + 1e-9).all()


@every_law
@every_table
def test_the_sampler_follows_the_law_with_another_epsilon_for_each_token(kind, options, definition, size):
    mechanism, draws = build(kind, size, **options), 20_000
    cases = [(word, epsilon) for word in (0, size - 1, size) for epsilon in (0.3, 4)]
    words, epsilons = (np.tile(column, draws) for column in zip(*cases, strict=True))
    outputs = mechanism.perturb(words, epsilons, Streams.seeded(0, len(words))).reshape(draws, -1)
    for (word, epsilon), drawn in zip(cases, outputs.T, strict=True):
        expected = draws * definition(mechanism, epsilon, **options)[word]
        observed = np.bincount(drawn, minlength=size + 1)
        assert not observed[expected == 0].any()
        bins = np.where(
            expected < 10,
            expected.argmin() if expected[expected < 10].sum() > 10 else expected.argmax(),
            np.arange(size + 1),
        )
        observed, expected = np.bincount(bins, observed), np.bincount(bins, expected)
        assert chisquare(observed[expected > 0], expected[expected > 0]).pvalue > 1e-4


@pytest.mark.parametrize("kind", ["santext", "tem", "diffractor", "custext"])
def test_a_huge_epsilon_keeps_every_word(kind):
    mechanism, words = build(kind, 300), np.arange(301)
    assert (mechanism.perturb(words, np.full(301, 1e12), Streams.seeded(0, 301)) == words).all()
    np.testing.assert_allclose(mechanism.law(1e12).diagonal(), 1, atol=0.0011)


def test_at_a_huge_epsilon_santext_plus_gives_the_nearest_sensitive_word():
    mechanism, words = build("santext_plus", 300, p=1), np.arange(301)
    outputs = mechanism.perturb(words, np.full(301, 1e12), Streams.seeded(0, 301))
    assert (outputs == 151 + distances(mechanism)[:, 151:].argmin(axis=1)).all()


def test_each_list_is_a_greedy_chain_over_the_whole_vocabulary():
    mechanism = build("diffractor", 300)
    between = distances(mechanism)
    assert len({words[0] for words in mechanism.lists}) == 5
    for words in mechanism.lists:
        assert sorted(words) == list(range(301))
        assert all(between[words[place], words[place + 1 :]].argmin() == 0 for place in range(300))


def test_clusters_are_disjoint_neighbours_and_the_last_takes_the_remainder():
    mechanism = build("custext", 309)
    between, clusters = distances(mechanism), mechanism.clusters
    assert np.bincount(clusters).tolist() == [20] * 14 + [30]
    for cluster in range(14):
        free = np.flatnonzero(clusters >= cluster)
        assert set(free[between[free[0], free].argsort()[:20]]) == set(np.flatnonzero(clusters == cluster))
