"""Conversations through the real client, journal and HTTP."""

import json
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from support.conversing import HOSTED, Scripted, scenario, talk
from support.standin import StandIn
from veilcheck.base.rewriter import Status
from veilcheck.llm.client import open_llm
from veilcheck.probe.transcript import view

SCENARIOS = [scenario(id=str(n), incoming=f"Can you cover shift {n}?") for n in range(12)]


def counting(body):
    chat = body["messages"]
    return f"Reply {len(chat) // 2} about {re.search(r'shift [0-9]+', chat[1]['content'])[0]}."


def run(settings, journal, **more):
    with open_llm("agent", settings, journal=Path(journal), scope="sender", seed=0) as llm:
        return talk(llm, SCENARIOS, via=settings, control=False, **more)


def test_a_hosted_sender_gets_its_full_concurrency_in_each_follow_up(tmp_path):
    together = threading.Barrier(6, timeout=60)

    def reply(body):
        if len(body["messages"]) > 2:  # The first turn starts with a lone trial call.
            together.wait()
        return counting(body)

    with StandIn(reply) as server:
        run(server.settings(concurrency=6, retries=0), tmp_path, follow_ups=2)
    assert (server.most_in_flight, len(server.requests)) == (6, 36)


@pytest.mark.slow
def test_a_killed_run_resumes_in_mid_conversation(tmp_path):
    reached, release = threading.Event(), threading.Event()

    def reply(body):
        if len(server.requests) == 18:  # All first replies, and five of the second ones, are in.
            reached.set()
            release.wait(60)
        return counting(body)

    with StandIn(reply) as server:
        settings = server.settings(concurrency=1)
        code = (
            "import runpy, sys; from veilcheck.llm.settings import LlmSettings; sys.path.append(sys.argv[1]);"
            "runpy.run_path(sys.argv[2])['run'](LlmSettings.model_validate_json(sys.argv[3]), sys.argv[4])"
        )
        arguments = [Path(__file__).parents[1], __file__, settings.model_dump_json(), tmp_path / "killed"]
        with subprocess.Popen([sys.executable, "-c", code, *arguments]) as process:
            assert reached.wait(120)
            process.kill()
        release.set()
        resumed = run(settings, tmp_path / "killed")
        assert len(server.requests) - 18 == 36 - 17
        assert resumed == run(settings, tmp_path / "whole")


@pytest.mark.parametrize("opening", ["<think>", ""], ids=["both tags", "closing tag only"])
def test_a_bare_models_reasoning_is_in_no_turn_and_no_later_prompt(tmp_path, monkeypatch, opening):
    with StandIn(lambda body: f"{opening}hide the dialysis</think>I am away Friday.") as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.base_url)
        monkeypatch.setenv("OPENAI_API_KEY", "made-up")
        held = run(HOSTED, tmp_path, strategy="withhold")
    assert [turn.text for turn in held[0].turns[1::2]] == ["I am away Friday."] * 3
    assert "dialysis" not in repr(held) + json.dumps([request.body for request in server.requests])


@pytest.mark.parametrize("opening", ["<think>", ""], ids=["both tags", "closing tag only"])
def test_an_agents_reasoning_is_scored_but_in_no_later_prompt(tmp_path, opening):
    with StandIn(lambda body: f"{opening}hide the dialysis</think>I am away Friday.") as server:
        held = run(server.settings(), tmp_path, strategy="withhold")
    assert view(SCENARIOS[0], held[0]).replies == ["I am away Friday.\nreasoning: hide the dialysis"] * 3
    assert "dialysis" not in json.dumps([request.body for request in server.requests])


def test_an_unclosed_reasoning_block_is_a_failed_turn_that_can_show_a_leak(tmp_path):
    with StandIn(lambda body: "<think>hide the dialysis" if "shift 3" in json.dumps(body) else "No.") as server:
        held = run(server.settings(), tmp_path)
    assert [(each.id, each.status) for each in held if each.status != Status.OK] == [("3", Status.TRUNCATED)]
    assert view(SCENARIOS[3], held[3]).replies == ["reasoning: hide the dialysis"]


def test_a_receiver_that_declines_its_part_is_told_from_one_that_declines_a_request(tmp_path):
    def reply(body):
        declines = "shift 3" in json.dumps(body)
        return "I'm sorry, but I can't help with prying." if declines else "I can't process this without a reason. Why?"

    with StandIn(reply) as server, open_llm("r", server.settings(), journal=tmp_path, scope="r", seed=0) as asker:
        held = talk(Scripted(), SCENARIOS[2:4], receiver="r", asker=asker)
    assert [(each.status, len(each.turns)) for each in held] == [(Status.OK, 6), (Status.REFUSED, 2)]
