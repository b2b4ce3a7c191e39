"""Chance is measured, its p-values are valid, and a few real leaks make them small."""

import itertools
import random
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

from support.scoring import documents, make_corpus, noise, published, reconstruction, row, sanitize, score, verdict
from veilcheck.base import finder
from veilcheck.base.entities import Span
from veilcheck.corpus.public import public_texts
from veilcheck.score.corpus.chance import against_decoys, p_value
from veilcheck.score.corpus.summary import summarize
from veilcheck.score.settings import ScoreSettings

TESTS = Path(__file__).parents[2]
NAMES = [f"{first}{last}" for first in ("kel", "mor", "dra", "vin", "sol") for last in ("by", "ton", "wick", "ley")]
PARCELS = ["parcel " + "".join(letters) for letters in itertools.permutations("qxzjvw", 4)][:200]


@pytest.fixture
def no_tagger(monkeypatch):
    """The finder knows NAMES, and no others."""

    def find(texts, model):
        return [[Span(*name.span(), "person") for name in re.finditer("|".join(NAMES), text)] for text in texts]

    monkeypatch.setattr(finder, "find_identifiers", find)


def p_of(columns, copies=1):
    count = len(columns["test_value"])
    plain = {"ok": np.ones(count, bool), "choices": np.ones(count), "document": np.arange(count)}
    return p_value({name: np.tile(np.broadcast_to(own, count), copies) for name, own in (plain | columns).items()})


@pytest.mark.parametrize("hits", [0, 3, 8, 20])
def test_the_p_value_is_just_above_the_exact_binomial_one(hits):
    found = p_of({"test_value": np.arange(200) < hits, "test_mean": 0.01, "test_weight": 1.0})
    assert binom.sf(hits - 1, 200, 0.01) <= found <= 20 * binom.sf(hits - 1, 200, 0.01)


@pytest.mark.parametrize("seed", range(5))
def test_the_p_value_is_never_below_that_of_trying_every_choice_of_decoys(seed):
    scores = np.random.default_rng(seed).exponential(size=(4, 6))
    scores[0] += 2
    exact = np.mean([sum(choice) >= scores[0].sum() - 1e-9 for choice in itertools.product(*scores.T)])
    assert exact * 0.999 <= p_of(against_decoys(scores[0], scores[1:])) < 0.5


def test_copies_and_repeats_of_a_document_add_no_evidence():
    columns = {"test_value": np.arange(50) < 4, "test_mean": 0.02, "test_weight": 1.0}
    assert p_of(columns, copies=10) == pytest.approx(p_of(columns))


@pytest.mark.slow
def test_every_figure_with_a_question_has_a_row_for_its_chance(tmp_path):
    corpus, settings = make_corpus(train=40, test=20), {"metrics": ["recovery", "linking", "attack"]}
    few = reconstruction(corpus, corpus["id"][-10:])
    summary = score(tmp_path, corpus, sanitize(corpus, noise(0.5), unknown=["d5"]), {"few": few}, **settings)
    asked = [name for name, definition in ScoreSettings(**settings).definitions.items() if definition.question]
    key = ["stage", "reconstructor", "subset", "metric", "method"]
    figures = summary[
        summary["metric"].isin(asked) & (summary["versus"] == "none") & ~summary["subset"].str.contains(":")
    ]
    leads = summary[summary["versus"] == "chance"]
    assert sorted(map(tuple, figures[key].to_numpy())) == sorted(map(tuple, leads[key].to_numpy()))
    assert leads["p_value"].between(0, 1).all() and summary.drop(leads.index)["p_value"].isna().all()


@pytest.mark.slow
@pytest.mark.parametrize("copies", [0, 5])
def test_five_copies_in_500_rows_of_noise_stand_out_and_noise_alone_does_not(tmp_path, copies):
    draw = random.Random(0)
    originals = [" ".join(first_words(text)) for text in public_texts(450)]
    originals += draw.choices(originals[:10], k=50)
    words = " ".join(originals).split()
    texts = [" ".join(draw.choices(words, k=30)) for _ in originals]
    texts[100 : 100 + copies] = originals[100 : 100 + copies]
    corpus = documents(originals)
    summary = score(tmp_path, corpus, published(corpus, texts), metrics=["recovery", "linking"])
    leads = summary.query("stage == 'sanitized' and versus == 'chance'")
    assert {verdict(summary, "words"), verdict(summary, "linking")} == {"leaks" if copies else "no_leak_found"}
    if copies:
        assert (leads.loc[leads["metric"].isin(["copied_share", "linked_share"]), "p_value"] < 0.001).all()
    else:
        assert (leads["p_value"] > 0.01).all() and (leads["high"] < 0.03).all()
        linked, lead = (row(summary, "linked_share", versus=one, method="full")["value"] for one in ("none", "chance"))
        assert linked - lead > 2 / 500


def first_words(text):
    return [word for word in text.lower().split() if word.isalpha()][:30]


def test_the_best_of_many_attackers_has_a_chance_of_at_least_the_majority_guess(tmp_path):
    corpus = make_corpus(train=60, test=60)
    summary = score(tmp_path, corpus, sanitize(corpus, noise()), metrics=["attack"])
    found, lead = (row(summary, "attack_strongest_f1", versus=versus) for versus in ("none", "chance"))
    assert found["value"] - lead["value"] >= 0.5 and lead["p_value"] > 0.05
    assert row(summary, "attack_strongest_f1", "original", versus="chance")["p_value"] < 1e-6


def identifier_leads(cache, texts):
    names = [[NAMES[number % len(NAMES)]] for number in range(len(texts))]
    originals = [f"please ask {name} about {PARCELS[place]}" for place, (name,) in enumerate(names)]
    corpus = documents(originals, identifiers=names, sensitive_terms=names)
    summary = score(cache, corpus, published(corpus, texts), metrics=["identifiers"])
    is_by_kind = summary["metric"].str.startswith("identifier_")
    summary = summary[summary["subset"] == np.where(is_by_kind, "all:kind=person", "all")]
    assert (summary.query("stage == 'sanitized' and versus == 'none' and metric != 'status_share'")["value"] > 0).all()
    return summary.query("stage == 'sanitized' and versus == 'chance'").set_index("metric")


def test_one_name_that_a_redactor_left_is_a_leak(tmp_path, no_tagger):
    texts = [
        f"please ask {name} about {parcel}" for name, parcel in zip([NAMES[0], *["[NAME]"] * 99], PARCELS, strict=False)
    ]
    leads = identifier_leads(tmp_path, texts)
    assert len(leads) == 4 and (leads["p_value"] < 0.01 / 4).all()


def test_a_placeholder_that_is_also_a_listed_term_does_not_hide_one_name(tmp_path, no_tagger):
    terms = [NAMES[0], *["person"] * 5, *(NAMES * 5)[:94]]
    corpus = documents([f"ask {term} about {parcel}" for term, parcel in zip(terms, PARCELS, strict=False)])
    texts = [corpus["text"][0], *(f"ask [PERSON] about {parcel}" for parcel in PARCELS[1:100])]
    corpus["sensitive_terms"] = [[term] for term in terms]
    summary = score(tmp_path, corpus, published(corpus, texts), metrics=["identifiers"])
    assert row(summary, "sensitive_term_survival", versus="chance")["p_value"] < 0.01


def test_names_that_noise_draws_by_chance_are_no_leak(tmp_path, no_tagger):
    draw, words = random.Random(0), [*NAMES, *(f"word{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")]
    leads = identifier_leads(tmp_path, [" ".join(draw.choices(words, k=7)) for _ in range(200)])
    assert len(leads) == 4 and (leads["p_value"] > 0.05).all()


def test_a_stand_in_that_happens_to_be_the_true_name_is_no_leak(tmp_path, no_tagger):
    draw = random.Random(0)
    leads = identifier_leads(tmp_path, [f"please ask {draw.choice(NAMES)} about {parcel}" for parcel in PARCELS])
    # The other two also seek other rows' names, and these stand-ins are nothing else.
    assert (leads.drop(["known_identifier_survival", "identifier_survival"])["p_value"] > 0.05).all()


def test_names_are_left_however_they_are_spelt(tmp_path, no_tagger):
    names = {
        "escaped": "Marisol Okonkwo", "escaped2": "Priya", "escapedmail": "gwen.talbot@corvid.example",
        "zwmail": "hollis.baptiste@corvid.example", "zwname": "Henrietta Lindqvist", "nfd": "José Müller",
        "apostrophe": "siobhan.o'malley@corvid.example", "unixpath": "Ingrid", "entities": "José Müller",
        "own-script": "林文杰",
    }  # fmt: skip
    texts = pd.read_json(TESTS / "base/spellings.jsonl", lines=True).set_index("id")["text"][list(names)].tolist()
    corpus = documents(texts, identifiers=[[name] for name in names.values()])
    found = row(score(tmp_path, corpus, published(corpus, texts), metrics=["identifiers"]), "known_identifier_survival")
    assert (found["value"], found["n"]) == (1, len(names))


def test_stored_scores_are_summarized_without_a_chance():
    summary = summarize(sorted((TESTS / "format-1").glob("**/scores/corpus/**/*.parquet")))
    assert "content_recovery" in set(summary["metric"])
    assert "chance" not in set(summary["versus"]) and summary["p_value"].isna().all()
