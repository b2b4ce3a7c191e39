"""Known answers for the groups that compare a text with its own original."""

import numpy as np
import pandas as pd
import pytest

from support.scoring import make_corpus, noise, observations, reconstruction, row, sanitize, score
from veilcheck.base.statistics import sample_order
from veilcheck.sanitize.sanitizer import Sanitizer
from veilcheck.sanitize.stage import sanitize_corpus
from veilcheck.score.corpus.summary import summarize_frames

SMALL = "sentence-transformers/all-MiniLM-L6-v2"


def documents(*texts):
    ids = [f"d{n}" for n in range(len(texts))]
    return pd.DataFrame({"id": ids, "text": texts, "author": None, "label": None, "split": "test"})


@pytest.fixture(scope="module")
def baselines(tmp_path_factory):
    corpus = make_corpus(train=60, test=40)
    test = sample_order(corpus.loc[corpus["split"] == "test", "id"])
    blurred = sanitize(corpus, noise(0.7))
    cells = {name: (sanitize_corpus(Sanitizer(name, seed=0), corpus)[0], {}) for name in ("identity", "random")}
    cells["blurred"] = (blurred, {"echo": reconstruction(blurred, test[:10])})
    metrics = ["similarity", "indistinguishability", "recovery"]
    return summarize_frames(
        observations(tmp_path_factory.mktemp("cache"), corpus, cells, metrics=metrics, encoder=SMALL)
    )


@pytest.mark.slow
def test_identity_keeps_everything(baselines):
    identity = baselines.query("mechanism == 'identity' and versus == 'none'")
    assert row(identity, "semantic_similarity")["value"] == pytest.approx(1, abs=1e-6)
    assert identity.loc[identity["metric"] == "indistinguishability", "value"].tolist() == [0, 0]
    assert identity.loc[identity["metric"].str.endswith("_recovery"), "value"].tolist() == [1] * 6


def test_random_words_keep_nothing(baselines):
    random = baselines[baselines["mechanism"] == "random"]
    for method in ("chunked", "strongest"):
        assert row(random, "indistinguishability", method=method)["value"] == pytest.approx(0.5, abs=0.08)
    assert row(random, "semantic_similarity")["value"] < 0.5
    assert row(random, "token_recovery", method="aligned")["value"] < 0.01


@pytest.mark.slow
@pytest.mark.parametrize("mechanism", ["identity", "random"])
def test_without_a_guarantee_every_token_is_uncovered(baselines, mechanism):
    assert row(baselines, "uncovered_share", mechanism=mechanism)["value"] == 1


def test_a_sample_is_ranked_against_the_same_pool_at_both_stages(baselines):
    assert row(baselines, "indistinguishability", subset="sample-10", method="chunked")["value"] > 0
    for metric, method in (
        ("indistinguishability", "chunked"),
        ("indistinguishability", "strongest"),
        ("semantic_similarity", "chunked"),
    ):
        difference = row(baselines, metric, "reconstructed", "sample-10", "sanitized", method=method)
        assert (difference["low"], difference["high"], difference["n"]) == pytest.approx((0, 0, 10), abs=1e-6)


def test_the_strongest_scorer_ranks_no_worse_than_the_embedding(baselines):
    strongest, embedding = (
        row(baselines, "indistinguishability", mechanism="blurred", method=method)["value"]
        for method in ("strongest", "chunked")
    )
    assert strongest < embedding / 2


def test_recovery_is_a_share_of_all_tokens_and_survives_a_shift(tmp_path):
    corpus = documents("the cat chased the small mouse", "it is")
    sanitized = sanitize(corpus, lambda tokens: [tokens[0], "x", *tokens[2:]])
    answers = reconstruction(documents("Well, the cat chased a mouse", "It is"))
    summary = score(tmp_path, corpus, sanitized, {"llm": answers}, metrics=["recovery"])
    assert row(summary, "token_recovery", method="position")["value"] == pytest.approx(6 / 8)
    assert row(summary, "content_recovery", method="position")["value"] == pytest.approx(3 / 4)
    assert row(summary, "token_recovery", "reconstructed")["value"] == pytest.approx(6 / 8)
    assert tuple(row(summary, "content_recovery", "reconstructed")[["value", "n", "missing"]]) == (3 / 4, 1, 0)
    assert row(summary, "length_shift", "reconstructed")["value"] == 0.5


def marked(*rows):
    """A Bayes reconstruction, in which the words in capitals are marked as confident."""
    marks = [[word.isupper() for word in text.split()] for text in rows]
    return reconstruction(documents(*rows)).assign(confidence=0.5, confident=marks)


def test_confident_content_words_give_a_recall_and_a_precision(tmp_path):
    corpus = documents("the cat chased the small mouse", "owls hunt", "rain fell")
    guesses = marked("THE CAT chased A small ZEBRA", "OWLS HUNT", "rain fell")
    summary = score(tmp_path, corpus, sanitize(corpus), {"bayes": guesses}, metrics=["recovery"])
    assert tuple(row(summary, "confident_content_recall", "reconstructed")[["value", "n"]]) == (3 / 8, 3)
    assert tuple(row(summary, "confident_content_precision", "reconstructed")[["value", "n"]]) == (3 / 4, 2)


def test_with_no_confident_word_the_recall_is_zero_and_there_is_no_precision(tmp_path):
    corpus = documents("owls hunt", "rain fell")
    stages = {"bayes": marked("owls hunt", "rain fell"), "llm": reconstruction(corpus).assign(confidence=np.nan)}
    summary = score(tmp_path, corpus, sanitize(corpus), stages, metrics=["recovery"])
    rows = summary.loc[summary["metric"].str.startswith("confident"), ["reconstructor", "metric", "value"]]
    assert rows.to_numpy().tolist() == [["bayes", "confident_content_recall", 0]]


def test_a_bayes_reconstruction_stored_without_marks_is_no_evidence_of_privacy(tmp_path, caplog):
    corpus = documents("owls hunt", "rain fell")
    stored = marked("owls hunt", "rain fell").drop(columns="confident")
    summary = score(tmp_path, corpus, sanitize(corpus), {"bayes": stored}, metrics=["recovery"])
    recall = row(summary, "confident_content_recall", "reconstructed")
    assert np.isnan(recall["value"]) and "largely_unscored" in recall["flags"]
    assert row(summary, "content_recovery", "reconstructed", method="position")["value"] == 1
    assert "Delete its files under reconstructed/" in caplog.text


def test_the_floor_is_what_another_documents_text_recovers(tmp_path):
    corpus = documents("the red fox", "the red fox", "the old owl")
    summary = score(tmp_path, corpus, sanitize(corpus), metrics=["recovery"])
    assert row(summary, "token_recovery_floor")["value"] == pytest.approx(1 / 3)
    assert row(summary, "content_recovery_floor")["value"] == 0


@pytest.mark.slow
def test_identifiers_survive_in_any_case_place_and_punctuation(tmp_path):
    corpus = documents("Please call John Smith on 555-0142 about the lease in Boston.", "The rain has stopped.")
    sanitized = sanitize(corpus, lambda tokens: ["[unk]" if t in ("john", "555-0142") else t for t in tokens])
    answers = reconstruction(documents("Dial 555 0142 for JOHN SMITH, the Bostonian.", "No rain."))
    summary = score(tmp_path, corpus, sanitized, {"llm": answers}, metrics=["identifiers"])
    assert row(summary, "identifier_survival", "original")["value"] == 1
    assert tuple(row(summary, "identifier_survival")[["value", "n", "missing"]]) == pytest.approx((1 / 3, 1, 0))
    assert row(summary, "identifier_word_survival")["value"] == pytest.approx(2 / 4)  # "555" alone tells nothing.
    assert row(summary, "identifier_survival", "reconstructed")["value"] == pytest.approx(2 / 3)


@pytest.mark.slow
@pytest.mark.parametrize("texts", [("", " "), ("alone",)])
def test_a_corpus_with_nothing_to_compare_gets_no_figure(tmp_path, texts):
    corpus = documents(*texts)
    failed = reconstruction(corpus).assign(status="refused", text="")
    metrics = ["indistinguishability", "linking", "recovery", "identifiers"]
    summary = score(tmp_path, corpus, sanitize(corpus), {"llm": failed}, metrics=metrics, encoder=SMALL)
    unknowable = ["indistinguishability", "linked_share", "token_recovery_floor", "identifier_survival"]
    rows = summary[summary["metric"].isin(unknowable) & (summary["versus"] != "chance")]
    rows = rows[~rows["subset"].str.contains(":kind=")]
    assert len(rows) == 24
    assert np.isnan(rows["value"]).all()
    assert rows["flags"].str.contains("largely_unscored").all()
