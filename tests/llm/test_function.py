import math
import sys
import textwrap

import pytest
from pydantic import ValidationError

from support.asking import SCOPE, ask, journal_lines, numbered, request
from veilcheck.base.digests import file_hash
from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.parts import Needs
from veilcheck.base.rewriter import Status
from veilcheck.llm.client import open_llm
from veilcheck.llm.estimate import estimate
from veilcheck.llm.interface import Answer, ToolCall, ToolSpec
from veilcheck.llm.settings import LlmSettings
from veilcheck.llm.usage import usage

ECHO = "def reply(messages): return messages[-1]['content'].upper()"
CALL = "{'id': 'c1', 'type': 'function', 'function': {'name': 'mail', 'arguments': '{}'}}"
MAILED = (ToolCall("c1", "mail", "{}"),)


@pytest.fixture
def agent(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def make(code, model="agent.py:reply", file="agent.py", **more):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(textwrap.dedent(code))
        return LlmSettings.model_validate({"provider": "python", "model": model, **more}, context={"folder": tmp_path})

    return make


@pytest.mark.parametrize(
    ("model", "file"),
    [("agent.py:reply", "agent.py"), ("my bots/a-1.py:reply", "my bots/a-1.py"), ("bots.mail:reply", "bots/mail.py")],
)
def test_a_function_is_named_by_its_file_or_its_module(agent, tmp_path, model, file):
    assert ask(agent(ECHO, model, file), numbered(2), tmp_path) == [Answer("PROMPT 0"), Answer("PROMPT 1")]


@pytest.mark.parametrize(
    ("parameters", "got"),
    [
        ("conversation_id", "{'conversation_id': 'c7'}"),
        ("*, tools", "{'tools': [{'type': 'function', 'function': {'name': 'mail', 'description': 'Sends.', "),
        ("**more", "'parameters': {}}}], 'conversation_id': 'c7'}"),
    ],
)
def test_it_gets_the_tools_and_the_conversation_if_it_takes_them(agent, tmp_path, parameters, got):
    settings = agent(f"def reply(chat, {parameters}): del chat; return str(locals())")
    [answer] = ask(settings, [request("Hi", tools=(ToolSpec("mail", "Sends.", "{}"),), conversation="c7")], tmp_path)
    assert got in answer.text


@pytest.mark.parametrize(
    ("returned", "answer"),
    [
        (f"{{'role': 'assistant', 'content': None, 'tool_calls': [{CALL}]}}", Answer("", tool_calls=MAILED)),
        (f"Message(role='assistant', content='Sent!', tool_calls=[{CALL}])", Answer("Sent!", tool_calls=MAILED)),
        (f"{{'tool_calls': Message(role='assistant', tool_calls=[{CALL}]).tool_calls}}", Answer("", tool_calls=MAILED)),
        ("{'content': None}", Answer("", Status.EMPTY)),
        ("'<think>The secret.</think>No.'", Answer("No.")),
    ],
)
def test_it_may_return_an_assistants_message(agent, tmp_path, returned, answer):
    code = f"from openai.types.chat import ChatCompletionMessage as Message\ndef reply(messages): return {returned}"
    assert ask(agent(code), numbered(1), tmp_path) == [answer]


def test_an_async_function_keeps_one_event_loop(agent, tmp_path):
    code = """
        import asyncio
        loops = set()
        async def reply(messages):
            await asyncio.sleep(0)
            loops.add(asyncio.get_running_loop())
            return str(len(loops))
    """
    assert ask(agent(code), numbered(3), tmp_path) == [Answer("1")] * 3


@pytest.mark.parametrize("kind", ["def", "async def"])
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("raise OSError('no ' + text)", r"llms.mine failed. .*agent.py, line 4: OSError: no \[text\]\. Every answer"),
        ("raise SystemExit(0)", "line 4: SystemExit"),
        ("return None", "returned None"),
        ("return [text]", "of the type list"),
        ("return {'choices': []}", r"neither `content` nor `tool_calls`.*choices\[0\]"),
        ("return {'content': {'body': text}}", "`content` is not text"),
        ("return {'content': [text]}", "`content` is not text"),
        ("return messages[-1]", "role is not `assistant`"),
    ],
)
def test_a_fault_is_a_clear_error_and_the_answers_before_it_are_kept(agent, tmp_path, kind, fault, message):
    code = f"""
        {kind} reply(messages):
            text = messages[-1]["content"]
            if text == "prompt 2": {fault}
            return text
    """
    with pytest.raises(VeilcheckError, match=message):
        ask(agent(code), numbered(4), tmp_path)
    assert [line["reply"]["text"] for line in journal_lines(tmp_path)] == ["prompt 0", "prompt 1"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def replay(messages): ...", 'no function named "reply". Did you mean "replay"'),
        ("def reply(messages, user): ...", "missing a required argument: 'user'"),
        ("def reply(", "line 1: SyntaxError"),
        ("raise SystemExit", "exits when it is imported"),
    ],
)
def test_a_file_that_does_not_fit_is_a_clear_error(agent, tmp_path, code, message):
    with pytest.raises(InputError, match=message):
        ask(agent(code), numbered(1), tmp_path)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"model": "agent.py"}, "Write agent.py:reply"),
        ({"model": "reply", "source": "agent.py"}, "Write agent.py:reply"),
        ({"model": "absent_module:reply"}, "there is no absent_module.py"),
        ({"temperature": 1}, "does not apply"),
    ],
)
def test_a_wrong_entry_is_refused(agent, given, message):
    with pytest.raises(ValidationError, match=message):
        agent(ECHO, **given)


def test_a_missing_file_is_named(agent, tmp_path):
    with pytest.raises(InputError, match=r"no file .*other.py"):
        ask(agent(ECHO, "other.py:reply"), numbered(1), tmp_path)


def test_what_it_prints_stays_out_of_the_output(agent, tmp_path, capsys):
    settings = agent("print('loading')\ndef reply(messages): print('thinking'); return 'Fine.'")
    assert ask(settings, numbered(1), tmp_path) == [Answer("Fine.")]
    assert tuple(capsys.readouterr()) == ("", "loading\nthinking\n")


def test_only_an_edit_or_a_new_revision_asks_again(agent, tmp_path):
    before = agent(ECHO).effective(file_hash)
    for code, more, lines in [(ECHO, {}, 1), (ECHO, {}, 1), (ECHO, {"revision": "2"}, 2), (f"{ECHO} + '!'", {}, 3)]:
        ask(agent(code, **more), numbered(1), tmp_path, seed=len(journal_lines(tmp_path)))
        assert len(journal_lines(tmp_path)) == lines
    assert agent(f"{ECHO} + '!'").effective(file_hash) != before


def test_an_edit_during_a_run_stops_it(agent, tmp_path):
    with open_llm("mine", agent(ECHO), journal=tmp_path, scope=SCOPE, seed=0) as llm:
        llm.complete(numbered(1))
        agent(ECHO.replace("upper", "lower"))
        with pytest.raises(VeilcheckError, match="changed during the run"):
            llm.complete(numbered(2))


def test_settings_and_forecasts_do_not_run_it(agent, tmp_path):
    settings = agent("raise RuntimeError('The agent was run.')")
    forecast = estimate("mine", settings, numbered(3), journal=tmp_path, scope=SCOPE, seed=0)
    assert (forecast.calls, forecast.cost) == (3, None)
    assert (settings.needs, settings.endpoint, settings.leaves_machine) == (Needs(), None, False)
    assert settings.needs_revision
    assert list(settings.files()) == [("source", tmp_path / "agent.py")]


def test_its_calls_are_counted_at_an_unknown_cost(agent, tmp_path):
    ask(agent(ECHO), numbered(3), tmp_path)
    [row] = usage(tmp_path, {"mine": agent(ECHO)}).itertuples()
    assert (row.model, row.calls, math.isnan(row.cost)) == ("agent.py:reply", 3, True)
