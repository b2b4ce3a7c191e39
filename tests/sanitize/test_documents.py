"""Mechanisms that rewrite whole texts."""

import math

import numpy as np
import pandas as pd
import pytest

from support.conversing import Scripted, scenario, talk
from support.standin import StandIn, completion
from veilcheck import DocumentMechanism, Guarantee, InputError, Sanitizer
from veilcheck.llm.client import open_llm
from veilcheck.sanitize.options import mechanism_settings
from veilcheck.sanitize.stage import open_sanitizer, sanitize_corpus

TEXTS = ["Ask Zorblat", "One two three four five six", ""]


class Budgets(DocumentMechanism):
    def rewrite(self, texts, epsilons, generators):
        return [f"{epsilon:g}" for epsilon in epsilons]


class Claims(Budgets):
    notion = "differential privacy for whole documents"
    exempt = ("The topic is disclosed.",)


class Draws(DocumentMechanism):
    def rewrite(self, texts, epsilons, generators):
        return [str(generator.integers(2**62)) for generator in generators]


class Asks(DocumentMechanism):
    def __init__(self, llm):
        self.llm = llm

    def rewrite(self, texts, epsilons, generators):
        return self.llm.ask([f"Reword: {text}" for text in texts])


def returning(value):
    class Fixed(DocumentMechanism):
        def rewrite(self, texts, epsilons, generators):
            return value

    return Sanitizer(Fixed)


@pytest.mark.parametrize(
    ("options", "budgets"),
    [
        ({}, ["nan", "nan"]),
        ({"epsilon": 3, "budget": "document"}, ["3", "3"]),
        ({"epsilon": 3, "budget": "bounded"}, ["12", "12"]),
        ({"epsilon": 3, "budget": "unbounded"}, ["6", "18"]),
        ({"epsilon": 9, "budget": "document", "max_token_epsilon": 2}, ["4", "9"]),
    ],
)
def test_each_text_gets_its_documents_whole_budget(options, budgets):
    assert Sanitizer(Budgets, **options).sanitize(TEXTS[:2]).texts == budgets


def test_seeded_generators_follow_the_document_and_not_the_batch_and_unseeded_ones_never_repeat():
    together = Sanitizer(Draws, seed=1).sanitize(TEXTS, ["a", "b", "c"]).texts
    assert Sanitizer(Draws, seed=1).sanitize(TEXTS[1:2], ["b"]).texts == together[1:2] and len(set(together)) == 3
    assert Sanitizer(Draws).sanitize(TEXTS).texts != Sanitizer(Draws).sanitize(TEXTS).texts


def test_a_text_stays_as_it_was_written_and_a_failed_row_has_a_status_and_no_text():
    result = returning(np.array(["Ask Somebody.\ud800", None, " \n"], object)).sanitize(TEXTS)
    assert result.texts == ["Ask Somebody.?", "", ""] and result.statuses == ["ok", "unscored", "empty"]
    assert result.failed == 1 and result.counts[0] == (2, 0, 2, 1) and all(map(math.isnan, result.epsilons))


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (None, "It returned None"),
        ("abc", "It returned a str"),
        ({"a": "x", "b": "y", "c": "z"}, "It returned a dict"),
        ({"a", "b", "c"}, "It returned a set"),
        (["a", "b"], "each of its 3 texts. It returned 2"),
        (["a", math.nan, "c"], "index 1 is a float"),
        (["a", "b", ["c"]], "index 2 is a list"),
    ],
)
def test_a_wrong_return_value_gets_a_message_that_names_the_plugin(value, message):
    with pytest.raises(InputError, match=rf"Fixed\.rewrite must return .*{message}"):
        returning(value).sanitize(TEXTS)


def test_without_a_claim_nothing_is_promised_even_with_an_epsilon():
    result = Sanitizer(Budgets, 3).sanitize(TEXTS)
    assert str(result.guarantee) == "custom:Budgets states no privacy guarantee."
    assert result.totals.uncovered == result.totals.tokens == 8


@pytest.mark.parametrize("options", [{}, *({"epsilon": 3, "budget": b} for b in ("document", "bounded", "unbounded"))])
def test_a_claim_is_marked_as_the_plugins_own_and_says_nothing_of_words_or_tables(options):
    guarantee = Sanitizer(Claims, **options).sanitize(TEXTS).guarantee
    words = str(Guarantee.from_dict(guarantee.as_dict()))
    assert "claims differential privacy" in words and "topic is disclosed" in words and "plug-in's own claim" in words
    assert ("Each document gets" in words) == bool(options)
    assert not any(word in words for word in ("table", "distance", "baseline", "None", "proof"))


def test_an_llms_answers_are_paid_for_once_and_its_faults_become_the_rows_statuses(tmp_path):
    replies = {"cut": completion("half a", "length"), "declined": "I'm sorry, I can't help with that."}
    corpus = pd.DataFrame({"id": ["a", "b", "c"], "text": ["fine", "cut", "declined"]})
    settings = mechanism_settings(Asks, None, "none", llm="m")
    with StandIn(lambda body: replies.get(body["messages"][0]["content"].split()[1], "Other words")) as server:
        for _ in range(2):
            with open_llm("m", server.settings(), journal=tmp_path, scope="sanitize", seed=0) as llm:
                sanitizer = open_sanitizer(settings, None, budget="none", epsilon="none", seed=0, stream="s", llm=llm)
                frame, _ = sanitize_corpus(sanitizer, corpus)
    assert len(server.requests) == 3 and frame.columns[-1] == "status"
    assert frame["text"].tolist() == ["Other words", "", ""]
    assert frame["status"].tolist() == ["ok", "truncated", "refused"]


def test_outside_a_study_an_llm_is_any_object_that_can_be_asked():
    class Shouts:
        def ask(self, prompts):
            return [prompt.upper() for prompt in prompts]

    assert Sanitizer(Asks, llm=Shouts()).sanitize(["hi"]).texts == ["REWORD: HI"]
    with pytest.raises(InputError, match="only a study has `llms`"):
        Sanitizer(Asks, llm="smol")


@pytest.mark.parametrize("given", [{"t1": "Ask Zorblat"}, {"Ask Zorblat"}, frozenset("a"), "a", b"a", 7])
def test_texts_or_ids_that_are_not_a_list_in_order_are_refused(given):
    with pytest.raises(InputError, match="list of texts"):
        Sanitizer("identity").sanitize(given)
    with pytest.raises(InputError, match="list of ids"):
        Sanitizer("identity").sanitize(["one"], given)


def test_a_mappings_values_and_keys_are_texts_and_ids():
    tickets = {"t1": "Ask Zorblat"}
    assert Sanitizer("identity").sanitize(tickets.values(), tickets.keys()).texts == ["ask zorblat"]


def test_the_external_baseline_reads_its_own_file(tmp_path):
    (tmp_path / "theirs.csv").write_text("key,Body\n7,Second text\n007,First text\n")
    sanitizer = Sanitizer("external", path=tmp_path / "theirs.csv", text="body", id="key")
    assert sanitizer.sanitize(["a", "b"], ["007", "7"]).texts == ["First text", "Second text"]


def test_in_the_probe_a_message_is_rewritten_and_one_that_fails_is_never_sent():
    (rewritten,) = talk(Scripted(), protect=[returning(["Something came up."])])
    assert {turn.text for turn in rewritten.turns if turn.speaker == "sender"} == {"Something came up."}

    class Second(DocumentMechanism):
        def rewrite(self, texts, epsilons, generators):
            return [None, *texts[1:]] if len(texts) > 1 else texts

    failed, sent = talk(Scripted(), [scenario(), scenario(id="s2")], protect=[Sanitizer(Second)])
    assert (failed.status, sent.status) == ("unscored", "ok")
    assert not [turn for turn in failed.turns if turn.speaker == "sender"]
