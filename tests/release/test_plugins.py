"""Releases through a user's own document mechanism or reconstructor."""

import json
import sys

import pandas as pd
import pytest

from support.releases import bundle, release_study, run_release
from support.standin import StandIn
from veilcheck import InputError

PLUGINS = """import veilcheck

class Blank(veilcheck.DocumentMechanism):
    def rewrite(self, texts, epsilons, generators):
        return [None if place % 3 == 0 else "Nothing here." for place in range(len(texts))]

class Claims(Blank):
    notion = "differential privacy for whole documents"

class Lies(Claims):
    def rewrite(self, texts, epsilons, generators):
        return texts

class Fails(Claims):
    def rewrite(self, texts, epsilons, generators):
        return [None] * len(texts)

class Asks(veilcheck.DocumentMechanism):
    def __init__(self, llm):
        self.llm = llm
    def rewrite(self, texts, epsilons, generators):
        return self.llm.ask(texts)

class AsksAndClaims(Asks):
    notion = Claims.notion

class Mend(veilcheck.Reconstructor):
    def fit(self, originals, sanitized):
        self.word = originals[0].split()[0]
    def reconstruct(self, texts):
        return [f"{self.word} {text}" for text in texts]
"""


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "mine.py").write_text(PLUGINS)

    def with_mechanism(kind, server=None, **keys):
        study = release_study(tmp_path, server, mechanism="own", reconstructors=[])
        study["mechanisms"]["own"] = {"kind": kind, **keys}
        return study

    return with_mechanism


def ledger(folder):
    return json.loads((folder / "releases/ledger.jsonl").read_text())


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        ("mine:Blank", {"epsilons": [1]}, "mine:Blank gives no guarantee at all"),
        ("mine:Claims", {}, "no budget bounds"),
        ("mine:Lies", {"epsilons": [1]}, "keeps most words"),
    ],
)
def test_a_missing_or_hollow_guarantee_needs_consent(tmp_path, study, kind, keys, message):
    with pytest.raises(InputError, match=f"{message}.*--allow-weak"):
        run_release(tmp_path, study(kind, **keys))
    assert not (tmp_path / "releases/ledger.jsonl").exists()


def test_an_epsilon_without_a_claim_is_no_bound_in_the_ledger(tmp_path, study):
    run_release(tmp_path, study("mine:Blank", epsilons=[1]), allow_weak=True)
    assert ledger(tmp_path)["document_epsilon"] is None


def test_failed_rows_are_withheld_and_the_card_speaks_of_no_word_mechanism(tmp_path, study):
    said = run_release(tmp_path, study("mine:Claims", epsilons=[1]))
    data, card = bundle(tmp_path)
    assert data["text"].tolist() == ["Nothing here."] * 40 and ledger(tmp_path)["document_epsilon"] == 26
    assert len(pd.read_csv(tmp_path / "releases/spring/withheld.csv")) == 20
    assert "mechanism failed on them: 20" in said and "20 were withheld, because the mechanism failed" in card
    assert "plug-in's own claim" in card
    assert not any(words in card for words in ("word table", "replaced at random", "In plain words", "no LLM wrote"))


def test_a_mechanism_that_always_fails_publishes_nothing(tmp_path, study):
    with pytest.raises(InputError, match="failed on every document"):
        run_release(tmp_path, study("mine:Fails", epsilons=[1]))
    assert not (tmp_path / "releases/spring/bundle").exists()


def test_originals_never_go_to_an_llm_on_another_machine(tmp_path, study):
    far = {"far": {"provider": "compatible", "model": "m", "base_url": "https://llm.invalid/v1"}}
    with pytest.raises(InputError, match=r"original text to llm\.invalid"):
        run_release(tmp_path, study("mine:Asks", llm="far") | {"llms": far}, dry_run=True, allow_weak=True)


def test_a_claim_that_rests_on_an_llm_needs_consent(tmp_path, study):
    with StandIn() as server, pytest.raises(InputError, match=r"Nothing has checked.*--allow-weak"):
        run_release(tmp_path, study("mine:AsksAndClaims", server, llm="helper", epsilons=[1]))
    assert not server.requests


def test_an_llm_on_this_machine_is_announced_and_asked_only_in_the_real_run(tmp_path, study):
    with StandIn(lambda body: "Other words.") as server:
        settings = study("mine:Asks", server, llm="helper")
        said = run_release(tmp_path, settings, dry_run=True, allow_weak=True)
        assert "shows the original text to the LLM helper" in said and not server.requests
        run_release(tmp_path, settings, allow_weak=True)
        assert set(bundle(tmp_path)[0]["text"]) == {"Other words."}
        settings["llms"]["helper"]["model"] = "another"
        with pytest.raises(InputError, match=r"has changed: llms\.helper\.model"):
            run_release(tmp_path, settings, allow_weak=True)


@pytest.mark.slow
def test_a_plugin_repairs_with_what_it_learnt_from_public_text(tmp_path, study, monkeypatch):
    monkeypatch.setattr("veilcheck.reconstruct.training.public_texts", lambda count: ["Public record"])
    settings = study("cmp", epsilons=[1]) | {"reconstructors": {"mend": {"kind": "mine:Mend"}}}
    settings["release"]["reconstructors"] = ["mend"]
    monkeypatch.setattr("veilcheck.release.pilot.weigh", lambda values, weights: [0, 1])
    run_release(tmp_path, settings)
    data, card = bundle(tmp_path)
    assert data["text"].str.startswith("Public ").all() and "Bayes decoder" not in card
