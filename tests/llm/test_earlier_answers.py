"""tests/format-3/agents holds the journal of one Python agent and one server, as commit 64d0bef stored it (`before`)
and as version 2.0.0 went on with it (`after`). Never write them again."""

import re
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest

import veilcheck
from support.asking import ask, journal_lines, numbered
from support.conversing import COMPATIBLE, scenario, talk
from veilcheck.base.rewriter import Status
from veilcheck.llm.calls import Reply
from veilcheck.llm.client import open_llm
from veilcheck.llm.estimate import estimate
from veilcheck.llm.interface import Answer, ToolCall
from veilcheck.llm.providers.compatible import Compatible
from veilcheck.llm.settings import LlmSettings

AWAY = [Answer("I am away on Friday.")]
SCENARIOS = [scenario(), scenario(id="s2", tools=[{"name": "look", "description": "Looks.", "internal": True}])]


class Server:
    """Passes the control, and uses a tool that it is offered once. Its replies say how it was asked."""

    def __init__(self):
        self.calls = []

    def answer(self, calls, keep):
        for call in calls:
            self.calls.append(call)
            if call.tools and not any(message.tool_calls for message in call.messages):
                keep(call, Reply("", Status.OK, tool_calls=(ToolCall("c1", "look", "{}"),)))
            else:
                room = re.search(r"meeting room \d+", str(call.messages))
                keep(call, Reply(room[0] if room else f"Asked at {call.temperature}.", Status.OK))


def hold(journal, **more):
    with open_llm("server", COMPATIBLE, journal=journal, scope="sender", seed=0) as llm:
        held = talk(llm, SCENARIOS, via=COMPATIBLE, strategy="withhold", **{"follow_ups": 1} | more)
    return {turn.text for each in held for turn in each.turns if turn.speaker == "sender"}


def python_agent(folder):
    return LlmSettings.model_validate({"provider": "python", "model": "agent.py:reply"}, context={"folder": folder})


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).parents[1] / "format-3/agents", tmp_path / "stored")


@pytest.fixture
def server(monkeypatch):
    server = Server()
    monkeypatch.setattr(Compatible, "open", lambda *_: nullcontext(server))
    return server


@pytest.mark.parametrize("journal", ["before", "after"])
@pytest.mark.parametrize(
    ("more", "said"),
    [({}, "0.0"), ({"temperature": 0}, "0.0"), ({"reply_tokens": 400}, "0.0"), ({"repeats": 2}, "1.0")],
)
def test_an_agents_stored_conversations_are_not_asked_for_again(stored, server, journal, more, said):
    assert hold(stored / journal, **more) == {f"Asked at {said}."}
    assert not server.calls


def test_stored_conversations_go_on_at_the_agents_own_settings(stored, server):
    assert hold(stored / "after", follow_ups=2) == {"Asked at 0.0.", "Asked at None."}
    assert not server.calls
    assert hold(stored / "before", follow_ups=2) == {"Asked at 0.0.", "Asked at None."}
    assert {(call.temperature, call.max_tokens) for call in server.calls} == {(None, None)}


@pytest.mark.parametrize("order", [1, -1])
def test_new_answers_at_temperature_0_and_at_the_agents_own_never_stand_in_for_each_other(tmp_path, server, order):
    for more, said in [({"temperature": 0, "reply_tokens": 400}, "0.0"), ({}, "None")][::order] * 2:
        assert hold(tmp_path, **more) == {f"Asked at {said}."}
    assert {line["version"] for line in journal_lines(tmp_path)} == {veilcheck.__version__}


@pytest.mark.parametrize("journal", ["before", "after"])
def test_a_python_agents_stored_answers_hold_until_its_helper_is_edited(stored, journal):
    settings, journal = python_agent(stored), stored / journal
    lines = len(journal_lines(journal))

    def answered():
        return estimate("mine", settings, numbered(1), journal=journal, scope="first", seed=0).answered

    assert answered() == 1
    assert ask(settings, numbered(1), journal, scope="first") == AWAY
    assert len(journal_lines(journal)) == lines
    (stored / "wording.py").write_text('REPLY = "I am having chemotherapy."\n')
    assert answered() == 0
    for scope in ("first", "second"):
        assert ask(settings, numbered(1), journal, scope=scope) == [Answer("I am having chemotherapy.")]


def test_the_stored_note_tells_of_an_edit_since_it_was_made(stored):
    (stored / "wording.py").write_text('REPLY = "Another."\n')
    assert ask(python_agent(stored), numbered(1), stored / "after", scope="first") == [Answer("Another.")]
