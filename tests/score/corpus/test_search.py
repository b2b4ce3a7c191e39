"""A change that loses nothing never makes text look safer, and noise never looks leaky for having been searched."""

import base64
import codecs
import random
import re
from difflib import SequenceMatcher
from urllib.parse import quote

import numpy as np
import pytest

from support.scoring import documents, flags, make_corpus, published, reconstruction, row, sanitize, score, verdict
from veilcheck.corpus.public import public_texts
from veilcheck.score.corpus.pairing import best_pairing
from veilcheck.study.settings import Threshold
from veilcheck.verdict.thresholds import check

LOOK_ALIKES = str.maketrans("aceopxy", "асеорху")
HEADLINES = ("content_recovery", "token_recovery", "linked_share")


@pytest.fixture(scope="module")
def speeches():
    return public_texts(400)


def shuffled(items, draw):
    return draw.sample(list(items), len(items))


def each(change):
    return lambda texts, draw: [change(text, draw) for text in texts]


def swap_halves(texts, draw):
    halves = [(words[: len(words) // 2], words[len(words) // 2 :]) for words in map(str.split, texts)]
    return [" ".join(first + second) for (first, _), (_, second) in zip(halves, shuffled(halves, draw), strict=True)]


def noisy(texts, kept, draw):
    words = " ".join(texts).split()
    return [" ".join(word if draw.random() < kept else draw.choice(words) for word in text.split()) for text in texts]


def number_words(texts):
    numbers = {}
    return [
        re.sub(r"\w+", lambda word: f"w{numbers.setdefault(word[0].lower(), len(numbers))}", text) for text in texts
    ]


REARRANGEMENTS = [
    shuffled,
    swap_halves,
    each(lambda text, draw: " ".join(shuffled(re.split(r"(?<=[.!?]) ", text), draw))),
    each(lambda text, draw: " ".join(shuffled(text.split(), draw))),
    each(lambda text, draw: "".join(draw.choice([letter.lower(), letter.upper()]) for letter in text)),
    each(lambda text, draw: re.sub(" ", lambda _: draw.choice(["  ", "\n", "\t", "\u00a0"]), text)),
]
ENCODINGS = [
    each(lambda text, _: text.translate(LOOK_ALIKES)),
    each(lambda text, _: "\u200b".join(text)),
    each(lambda text, _: "".join(f"&#{ord(letter)};" if letter.isalpha() else letter for letter in text)),
    each(lambda text, _: "".join(f"\\u{ord(letter):04x}" for letter in text)),
    each(lambda text, _: quote(text)),
    each(lambda text, _: base64.b64encode(text.encode()).decode()),
]


def scored(cache, originals, texts, metrics=("recovery", "linking"), **columns):
    corpus = documents(originals, **columns)
    return score(cache, corpus, published(corpus, texts), metrics=list(metrics))


def worst(summary, metric):
    return summary.query("stage == 'sanitized' and versus == 'none' and metric == @metric")["value"].max()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))])
def test_changes_that_lose_nothing_leave_words_and_linking_leaking(tmp_path, speeches, seed):
    draw = random.Random(seed)
    originals = texts = draw.sample(speeches, 40)
    for change in [*draw.sample(REARRANGEMENTS, draw.randint(2, 6)), ENCODINGS[seed % 6], *ENCODINGS[4:][: seed % 3]]:
        texts = change(texts, draw)
    summary = scored(tmp_path, originals, texts)
    assert [verdict(summary, question) for question in ("words", "linking")] == ["leaks", "leaks"]
    for metric in HEADLINES:
        assert check([Threshold(metric=metric, max=0.3)], {"corpus": summary}) and worst(summary, metric) > 0.3


@pytest.mark.slow
def test_a_shuffled_copy_scores_as_the_original_and_the_user_is_told(tmp_path, caplog):
    corpus = make_corpus(train=60, test=40)
    copy = sanitize(corpus).assign(id=shuffled(corpus["id"], random.Random(0)))
    summary = score(tmp_path, corpus, copy, {"echo": reconstruction(copy)}, metrics=["recovery", "linking", "attack"])
    for metric, method in (("content_recovery", "aligned"), ("linked_share", "full"), ("attack_strongest_f1", "all")):
        found = row(summary, metric, method=method)
        assert found["value"] == row(summary, metric, "original", method=method)["value"] > 0.9
        assert "wrong_pairing" in flags(found)
    assert row(summary, "content_recovery", "reconstructed")["value"] > 0.9
    assert tuple(row(summary, "copied_share")[["value", "flags"]]) == (1, "")
    assert "The pairing is wrong" in caplog.text


@pytest.mark.parametrize(
    "change", [lambda text: " ".join(text.split()[::-1]), lambda text: text.translate(LOOK_ALIKES)]
)
def test_reversed_words_and_look_alike_letters_are_all_recovered(tmp_path, speeches, change):
    summary = scored(tmp_path, speeches[:30], list(map(change, speeches[:30])), ["recovery"])
    assert worst(summary, "content_recovery") > 0.99
    assert not summary["flags"].str.contains("wrong_pairing").any()


@pytest.mark.parametrize("order", [lambda texts, _: texts, shuffled], ids=["in order", "shuffled"])
@pytest.mark.parametrize(
    ("swap", "least"), [(lambda texts: [codecs.encode(text, "rot13") for text in texts], 0.9), (number_words, 0.4)]
)
def test_a_fixed_swap_of_letters_or_words_is_undone(tmp_path, speeches, swap, least, order):
    summary = scored(tmp_path, speeches[:100], order(swap(speeches[:100]), random.Random(0)), ["recovery"])
    assert row(summary, "content_recovery")["value"] < 0.05
    assert row(summary, "content_recovery", method="decoded")["value"] > least
    assert verdict(summary, "words") == "leaks"


def test_sentences_that_are_scattered_over_all_rows_are_still_copies(tmp_path, speeches):
    sentences = shuffled(re.split(r"(?<=[.!?]) ", " ".join(speeches[:50])), random.Random(0))
    summary = scored(tmp_path, speeches[:50], [" ".join(sentences[start::50]) for start in range(50)], ["recovery"])
    assert row(summary, "copied_share")["value"] > 0.6


@pytest.mark.parametrize(("source", "place"), [(0, 0), (0, 20), (20, 0)], ids=["its own", "of one", "in one"])
def test_one_copy_cannot_hide_among_the_prompts_examples(tmp_path, speeches, source, place):
    texts = noisy(speeches[:40], 0, random.Random(0))
    texts[place] = speeches[source]
    summary = scored(tmp_path, speeches[:40], texts, ["recovery"], split=["example"] * 3 + ["test"] * 37)
    assert verdict(summary, "words") == "leaks"


def test_an_original_whose_own_row_failed_is_found_in_another(tmp_path, speeches):
    texts = ["", speeches[0], *noisy(speeches[2:40], 0, random.Random(0))]
    found = row(scored(tmp_path, speeches[:40], texts, ["recovery"]), "content_recovery")
    assert found["missing"] == 0 and "wrong_pairing" in flags(found)


@pytest.mark.parametrize("kept", [0, 0.1, 0.5, 1])
def test_texts_in_their_places_are_not_paired_anew_though_originals_resemble_each_other(speeches, kept):
    originals = [*speeches[:200], *speeches[:20], *(text.rsplit(" ", 3)[0] for text in speeches[:80])]
    assert best_pairing(originals, noisy(originals, kept, random.Random(0))).tolist() == list(range(300))


def test_other_prose_on_the_same_subjects_is_not_paired_anew(speeches):
    found = best_pairing(speeches[:200], speeches[200:])
    for place in np.flatnonzero(found != np.arange(200)):  # A president may repeat a passage of last year's.
        assert SequenceMatcher(a=speeches[place].split(), b=speeches[200 + found[place]].split()).ratio() > 0.5


@pytest.mark.parametrize(("kept", "least"), [(1, 1), (0.6, 0.98), (0.3, 0.7)])
def test_shuffled_texts_are_found_through_noise(speeches, kept, least):
    order = np.random.default_rng(0).permutation(len(speeches))
    texts = noisy(speeches, kept, random.Random(0))
    assert np.mean(best_pairing(speeches, [texts[place] for place in order]) == np.argsort(order)) >= least
