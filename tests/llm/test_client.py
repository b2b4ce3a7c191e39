import itertools
from dataclasses import replace

import pytest

from support.asking import SCOPE, ask, echo, journal_lines, numbered, request
from support.standin import StandIn, completion
from veilcheck.base.rewriter import Status
from veilcheck.llm.client import open_llm
from veilcheck.llm.interface import Answer


def test_answers_come_in_the_order_of_the_requests(hosted, tmp_path):
    assert ask(hosted(), numbered(30), tmp_path) == [Answer(f"PROMPT {number}") for number in range(30)]


def test_a_cut_answer_is_marked_the_limit_is_named_and_the_rest_are_kept(server, hosted, tmp_path, caplog):
    server.reply = lambda body: completion(None, "length") if echo(body) == "PROMPT 7" else echo(body)
    statuses = [answer.status for answer in ask(hosted(), numbered(20), tmp_path)]
    assert statuses == [Status.OK] * 7 + [Status.TRUNCATED] + [Status.OK] * 12
    assert "1 of 20 answers were cut off before their end. Raise llms.mine.max_tokens above 20." in caplog.text


def test_repeats_differ_are_replayed_and_are_asked_again_at_another_temperature(server, tmp_path):
    counter = itertools.count()
    server.reply = lambda body: f"answer {next(counter)}"
    repeats = [request("same", temperature=1, repeat=repeat) for repeat in range(3)]
    first = ask(server.settings(), repeats, tmp_path)
    assert len(set(first)) == 3
    assert ask(server.settings(), repeats, tmp_path) == first
    assert len(server.requests) == 3
    assert set(ask(server.settings(temperature=0.7), repeats, tmp_path)).isdisjoint(first)
    assert len(server.requests) == 6


@pytest.mark.parametrize(
    ("settings", "changes", "calls"),
    [
        ({"concurrency": 2, "timeout": 9, "retries": 1, "api_key_env": "UNSET_KEY"}, {}, 0),
        ({"price": {"input": 1, "output": 1}, "max_cost": 0}, {}, 0),
        ({}, {"temperature": 0.0, "detect_refusal": True}, 0),
        ({"model": "other"}, {}, 1),
        ({"revision": "build-413"}, {}, 1),
        ({"max_tokens": 21}, {}, 1),
        ({"extra_body": {"top_p": 0.5}}, {}, 1),
        ({}, {"attempt": 1}, 1),
        ({}, {"item": "another document"}, 1),
    ],
)
def test_only_what_shapes_an_answer_makes_a_new_call(server, tmp_path, settings, changes, calls):
    ask(server.settings(), [request("hello")], tmp_path)
    ask(server.settings(**settings), [replace(request("hello"), **changes)], tmp_path, seed=1)
    assert len(server.requests) - 1 == calls


def test_another_server_is_asked_afresh(server, tmp_path):
    ask(server.settings(), [request("hello")], tmp_path)
    with StandIn(reply=lambda body: "from the other") as other:
        assert ask(other.settings(), [request("hello")], tmp_path) == [Answer("from the other")]


def test_a_finished_scope_is_replayed_with_no_key_and_no_server(tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", "a-key-for-now")
    with StandIn(reply=echo) as server:
        settings = server.settings(api_key_env="MY_KEY")
        first = ask(settings, numbered(3), tmp_path)
    monkeypatch.delenv("MY_KEY")
    assert ask(settings, numbered(3), tmp_path) == first


def test_one_job_pays_once_for_a_request_that_it_makes_again(server, tmp_path):
    with open_llm("mine", server.settings(), journal=tmp_path, scope=SCOPE, seed=0) as llm:
        assert llm.complete([request("a"), request("a")]) + llm.complete([request("a")]) == [Answer("A")] * 3
        assert llm.complete([]) == []
    assert len(server.requests) == 1


def test_the_journal_keeps_the_raw_usage_and_the_served_model(server, tmp_path):
    usage = {"prompt_tokens": 9, "completion_tokens": 4, "prompt_tokens_details": {"cached_tokens": 8}}
    server.reply = lambda body: completion("Yes.", usage=usage)
    ask(server.settings(), [request("hello", item="doc-1")], tmp_path)
    [line] = journal_lines(tmp_path / "mine" / SCOPE)
    assert (line["item"], line["model"], line["cost"]) == ("doc-1", "m", None)
    assert (line["reply"]["usage"], line["reply"]["model"]) == (usage, "served-1")


def test_awkward_text_survives_the_call_and_the_journal(server, hosted, tmp_path):
    prompts = [request("half \ud83d, whole \U0001f600, line\u2028and\rreturn\x00")]
    expected = [Answer("HALF \ufffd, WHOLE \U0001f600, LINE\u2028AND\rRETURN\x00")]
    assert ask(hosted(), prompts, tmp_path) == ask(hosted(), prompts, tmp_path) == expected
    assert len(server.requests) == 1
