import itertools

import numpy as np
import pandas as pd
import pytest

from veilcheck import Sanitizer, Vectors, WordMechanism
from veilcheck.base.tokens import is_content, tokenize
from veilcheck.corpus.load import load_corpus
from veilcheck.corpus.settings import DatasetSettings
from veilcheck.reconstruct.bayes.attacker import Attacker
from veilcheck.reconstruct.bayes.laws import ExponentialChannel
from veilcheck.reconstruct.bayes.prior import BigramPrior
from veilcheck.reconstruct.settings import ReconstructorSettings
from veilcheck.reconstruct.stage import reconstruct
from veilcheck.sanitize.stage import sanitize_corpus

SIZE = 300


def guess_all(sanitizer, corpus, sanitized):
    settings = ReconstructorSettings(kind="bayes")
    return reconstruct(settings, corpus, sanitized, sanitizer=lambda: sanitizer, llm=None, seed=0)


def table(size=SIZE, dimension=6):
    return Vectors([f"w{n}" for n in range(size)], np.random.default_rng(0).normal(size=(size, dimension)))


def language(documents=400):
    """Each word has three likely successors, so context tells much."""
    random = np.random.default_rng(1)
    successors = random.integers(SIZE, size=(SIZE, 3))
    texts = []
    for _ in range(documents):
        words = [random.integers(SIZE)]
        for _ in range(random.integers(25, 50)):
            words.append(random.choice(successors[words[-1]]) if random.random() < 0.9 else random.integers(SIZE))
        texts.append(" ".join(f"w{word}" for word in words))
    split = ["test"] * 60 + ["train"] * (documents - 60)
    return pd.DataFrame({"id": list(map(str, range(documents))), "text": texts, "split": split})


CORPUS = language()


class Cipher(WordMechanism):
    """Its outputs are far from its inputs, yet give them away."""

    def perturb(self, words, epsilon, streams):
        return (words + 7 + streams.integers(2)) % len(self.vectors)


class CipherWithLaw(Cipher):
    def log_law(self, inputs, outputs, epsilon):
        return np.where((outputs - inputs - 7) % len(self.vectors) < 2, np.log(0.5), -np.inf)


class Random(WordMechanism):
    def perturb(self, words, epsilon, streams):
        return streams.integers(len(self.vectors) - 1)


def attack(sanitizer, corpus=CORPUS):
    """The shares of test tokens that are right before and after the attack, and its mean confidence."""
    tests = corpus[corpus["split"] == "test"]
    sanitized, _ = sanitize_corpus(sanitizer, tests)
    guesses = guess_all(sanitizer, corpus, sanitized)
    original = np.concatenate([tokenize(text) for text in tests["text"]])
    before, after = np.concatenate(sanitized["tokens"]), np.concatenate(guesses["tokens"])
    confidence = guesses["confidence"].repeat(guesses["tokens"].map(len))
    return (before == original).mean(), (after == original).mean(), confidence.mean()


@pytest.mark.slow
@pytest.mark.parametrize("coverage", ["all", "paper"])
@pytest.mark.parametrize(
    ("mechanism", "epsilon"),
    [
        ("cmp", 4), ("mahalanobis", 4), ("vickrey", 6), ("santext", 5), ("santext_plus", 5), ("tem", 5),
        ("diffractor", 0.5), ("custext", 2), (Cipher, 1), (CipherWithLaw, 1),
    ],
)  # fmt: skip
def test_every_mechanism_is_attacked_with_gain_and_honest_confidence(mechanism, epsilon, coverage):
    before, after, confidence = attack(
        Sanitizer(mechanism, epsilon, budget="unbounded", coverage=coverage, vectors=table(), seed=0)
    )
    assert after - before > min(0.15, (1 - before) / 2)
    assert confidence == pytest.approx(after, abs=0.08)


@pytest.mark.parametrize("mechanism", ["cmp", "santext", "diffractor"])
def test_without_noise_everything_is_recovered_and_with_only_noise_nothing_is_claimed(mechanism):
    assert attack(Sanitizer(mechanism, 1e6, budget="unbounded", vectors=table(), seed=0))[1] == 1
    _, after, confidence = attack(Sanitizer(mechanism, 1e-4, budget="unbounded", vectors=table(), seed=0))
    assert after < 0.05 and confidence < 0.05


@pytest.fixture(scope="module")
def speeches():
    return load_corpus("speeches", DatasetSettings(preset="sotu"))[0]


def attack_speeches(speeches, mechanism, epsilon):
    """A row for each token of the test passages."""
    sanitizer = Sanitizer(mechanism, epsilon, budget="unbounded", seed=0)
    tests = speeches[speeches["split"] == "test"]
    sanitized, _ = sanitize_corpus(sanitizer, tests)
    guesses = guess_all(sanitizer, speeches, sanitized)
    columns = {"original": tests["text"].map(tokenize), "sanitized": sanitized["tokens"], "guess": guesses["tokens"]}
    columns["confident"] = guesses["confident"]
    return pd.DataFrame({name: np.concatenate(list(lists)) for name, lists in columns.items()})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mechanism", "epsilon", "least_gain"),
    [
        ("cmp", 15, -0.02), ("mahalanobis", 20, -0.02), ("vickrey", 20, -0.02), ("santext", 3, -0.02),
        ("santext_plus", 3, -0.02), ("tem", 3, -0.02), ("custext", 1, 0.3), ("diffractor", 0.1, 0.2),
        ("diffractor", 1, 0.12),
    ],
)  # fmt: skip
def test_on_real_text_survivors_are_kept_and_confident_words_are_right(speeches, mechanism, epsilon, least_gain):
    tokens = attack_speeches(speeches, mechanism, epsilon)
    right = tokens["guess"] == tokens["original"]
    gain = right.astype(int) - (tokens["sanitized"] == tokens["original"])
    assert gain.mean() >= 0
    assert gain[tokens["original"].map(is_content)].mean() >= least_gain
    marked = tokens["confident"] & tokens["guess"].map(is_content)
    assert marked.sum() > 30 and right[marked].mean() >= 0.85


@pytest.mark.slow
@pytest.mark.parametrize(("mechanism", "epsilon"), [(Random, 1), ("cmp", 1)])
def test_pure_noise_is_not_turned_into_the_commonest_word_and_nothing_is_marked(speeches, mechanism, epsilon):
    tokens = attack_speeches(speeches, mechanism, epsilon)
    assert tokens["guess"].value_counts(normalize=True).max() < 0.05
    assert not tokens["confident"].any()


def test_posteriors_equal_a_sum_over_all_sentences_at_each_documents_own_epsilon():
    sanitizer = Sanitizer("santext", 1, budget="document", vectors=table(4, 2))
    attacker = Attacker(sanitizer, 0)
    prior = attacker.learn([["w0", "w1", "w2"], ["w1", "w2", "w2", "w3"]])
    outputs, epsilons = [3, 1, 0, 2], [1.0, 1.15**10]
    guesses = dict(attacker.guess(prior, [[f"w{y}" for y in outputs]] * 2, epsilons))

    bigram = prior.transitions(np.arange(6)[None], np.arange(5)[None])[0]
    for place, epsilon in enumerate(epsilons):
        law, marginals = sanitizer.mechanism.law(epsilon), np.zeros((4, 5))
        for words in itertools.product(range(5), repeat=4):
            marginals[range(4), words] += bigram[(prior.start, *words[:-1]), words].prod() * law[words, outputs].prod()
        marginals /= marginals.sum(axis=1, keepdims=True)
        written = [int(token[1:]) for token in guesses[place].tokens]
        assert guesses[place].confidence == pytest.approx(marginals[range(4), written], abs=1e-5)
        assert (marginals[range(4), written] >= marginals[range(4), outputs]).all()


@pytest.mark.parametrize("documents", [[], [[0, 1, 1], [], [2, 1]]])
def test_the_prior_is_a_distribution_after_every_word(documents):
    prior = BigramPrior([np.array(ids, np.int64) for ids in documents], 4)
    assert prior.transitions(np.arange(5)[None], np.arange(4)[None]).sum(axis=2) == pytest.approx(np.ones((1, 5)))


@pytest.mark.parametrize("mechanism", ["santext", "santext_plus", "tem"])
@pytest.mark.parametrize("epsilon", [0.5, 3, 30])
def test_the_quick_exponential_law_is_close_to_the_exact_one(mechanism, epsilon):
    law = Sanitizer(mechanism, 1, vectors=table(1000, 30)).mechanism
    inputs, outputs = np.arange(0, 1000, 7)[None], np.arange(0, 1000, 21)[:, None]
    quick = ExponentialChannel(law).log_likelihood(inputs, outputs, epsilon)
    np.testing.assert_allclose(quick, law.log_law(inputs, outputs, epsilon), atol=0.15)


def test_tokens_that_paper_coverage_lets_through_are_certain():
    sanitizer = Sanitizer("diffractor", 0.01, budget="unbounded", coverage="paper", vectors=table(), seed=0)
    corpus = pd.DataFrame({"id": ["a", "b"], "text": ["w1 Zorblat, w2", ""], "split": "test"})
    guess, empty = guess_all(sanitizer, corpus, sanitize_corpus(sanitizer, corpus)[0]).itertuples()
    assert guess.tokens[1:3] == ["zorblat", ","] and empty.status == "empty"
    attacker = Attacker(sanitizer, seed=0)
    ((_, each),) = attacker.guess(attacker.learn([]), sanitizer.sanitize(["w1 Zorblat, w2"]).tokens, [0.01])
    assert each.confidence.round().tolist() == [0, 1, 1, 0]
    assert guess.confident == [False, True, True, False] and empty.confident == []


def test_it_never_trains_on_a_document_that_it_attacks_or_on_a_copy(monkeypatch):
    corpus = language(100)
    copies = corpus.iloc[::3].assign(id=lambda rows: rows["id"] + "c", text=lambda rows: rows["text"].str.upper())
    corpus = pd.concat([corpus, copies.assign(split="train")], ignore_index=True)
    # With no noise, what is attacked is the original itself.
    sanitizer = Sanitizer("diffractor", 1e6, budget="unbounded", vectors=table(), seed=0)
    rounds, learn, guess = [], Attacker.learn, Attacker.guess
    monkeypatch.setattr(Attacker, "learn", lambda self, texts: rounds.append([texts]) or learn(self, texts))
    monkeypatch.setattr(Attacker, "guess", lambda self, *given: rounds[-1].append(given[1]) or guess(self, *given))
    guess_all(sanitizer, corpus, sanitize_corpus(sanitizer, corpus)[0])

    assert sum(len(attacked) for _, attacked in rounds) == len(corpus)
    for learned, attacked in rounds:
        assert learned and not set(map(tuple, learned)) & set(map(tuple, attacked))
