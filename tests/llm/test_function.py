import math
import os
import subprocess
import sys
import textwrap
from contextlib import suppress

import psutil
import pytest
from pydantic import ValidationError

from support.asking import SCOPE, ask, journal_lines, numbered, request
from support.studies import veilcheck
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
def agent(tmp_path):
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


@pytest.mark.slow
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
    sdk = "from openai.types.chat import ChatCompletionMessage as Message" if "Message" in returned else ""
    code = f"{sdk}\ndef reply(messages): return {returned}"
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
        ("raise SystemExit(0)", "agent.py, line 4: SystemExit"),
        ("raise __import__('asyncio').CancelledError", "line 4: CancelledError"),
        ("__import__('os')._exit(0)", "agent.py ended with the status 0 while it was answering"),
        ("return None", "returned None"),
        ("return []", "no message of the assistant"),
        ("return {'body': text}", "no text and no call was found"),
        ("return messages[-1]", "no message of the assistant"),
        ("return messages", "no message of the assistant"),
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
        ("raise SystemExit", "agent.py exits when it is imported"),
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


def test_what_it_prints_stays_out_of_the_output(agent, tmp_path, capfd):
    settings = agent("print('loading')\ndef reply(messages): print('thinking'); return 'Fine.'")
    assert ask(settings, numbered(1), tmp_path) == [Answer("Fine.")]
    assert tuple(capfd.readouterr()) == ("", "loading\nthinking\n")


def test_only_an_edit_or_a_new_revision_asks_again(agent, tmp_path):
    before = agent(ECHO).effective(file_hash)
    for code, more, lines in [(ECHO, {}, 1), (ECHO, {}, 1), (ECHO, {"revision": "2"}, 2), (f"{ECHO} + '!'", {}, 3)]:
        ask(agent(code, **more), numbered(1), tmp_path, seed=len(journal_lines(tmp_path)))
        assert len(journal_lines(tmp_path)) == lines
    assert agent(f"{ECHO} + '!'").effective(file_hash) != before


def test_an_edit_to_a_helper_asks_again_and_the_new_code_answers(agent, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    settings, helper = agent("from wording import WORD\ndef reply(messages): return WORD"), tmp_path / "wording.py"
    for word, lines in [("one", 1), ("one", 1), ("two", 2)]:
        helper.write_text(f"WORD = {word!r}")
        os.utime(helper, (1e9, 1e9))  # As an archive unpacks it. Python would trust the bytecode of the first.
        assert ask(settings, numbered(1), tmp_path) == [Answer(word)]
        assert len(journal_lines(tmp_path)) == lines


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


HANGS = "while True:\n        try: time.sleep(999)\n        except BaseException: pass"
LEAVES = {
    "thread": "threading.Thread(target=time.sleep, args=(999,)).start()",
    "executor": "ThreadPoolExecutor().submit(time.sleep, 999)",
    "task": "tasks.append(asyncio.create_task(asyncio.to_thread(time.sleep, 999))); await asyncio.sleep(0)",
    "process": "pids.append(subprocess.Popen(['sleep', '999']).pid)",
}
LEAVING = """
import asyncio, os, subprocess, threading, time
from concurrent.futures import ThreadPoolExecutor
tasks, pids = [], [os.getpid()]
async def reply(messages):
    {}
    return " ".join(map(str, pids))
"""


def wait_for_the_end_of(pids):
    """An orphan stays a zombie where nothing reaps it."""
    for pid in map(int, pids.split()):
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            assert any(
                process.status() == psutil.STATUS_ZOMBIE or psutil.wait_procs([process], 0.1)[0] for _ in range(600)
            )


@pytest.mark.parametrize(
    ("kind", "hang"),
    [("def", HANGS), ("async def", "await asyncio.Event().wait()"), ("def", "re.match('(a+)+b', 'a' * 99)")],
    ids=["deaf to exceptions", "awaiting", "inside one call of C"],
)
def test_a_call_that_hangs_is_stopped_and_stores_no_answer(agent, tmp_path, kind, hang):
    first = "if '0' in str(chat): return str(os.getpid())"
    code = f"import asyncio, os, re, time\n{kind} reply(chat):\n    {first}\n    {hang}"
    with (
        open_llm("patient", agent(code), journal=tmp_path, scope=SCOPE, seed=0) as patient,
        open_llm("mine", agent(code, timeout=0.2), journal=tmp_path / "mine", scope=SCOPE, seed=0) as hasty,
    ):
        [pid] = patient.complete(numbered(1))  # The two share a process, whose start takes its time.
        with pytest.raises(VeilcheckError, match=r"agent.py was still answering after 0.2 s.*llms.mine.timeout"):
            hasty.complete([request("prompt 1")])
        assert not psutil.pid_exists(int(pid.text))
    assert not journal_lines(tmp_path / "mine")


def test_an_import_that_hangs_is_stopped(agent, tmp_path):
    with pytest.raises(VeilcheckError, match=r"agent.py was still being imported after 0.5 s"):
        ask(agent("import time; time.sleep(999)", timeout=0.5), numbered(1), tmp_path)


@pytest.mark.parametrize("left", LEAVES)
def test_whatever_it_leaves_running_ends_with_it(agent, tmp_path, monkeypatch, left):
    monkeypatch.setattr("veilcheck.llm.function.SECONDS_TO_END", 0.1)
    [answer] = ask(agent(LEAVING.format(LEAVES[left])), numbered(1), tmp_path)
    wait_for_the_end_of(answer.text)


@pytest.mark.slow
def test_it_ends_when_its_job_is_killed(agent, tmp_path):
    settings = agent(LEAVING.format("; ".join(LEAVES.values())))
    job = f"""
import os, pathlib
from veilcheck.llm.asker import Asker
from veilcheck.llm.client import open_llm
from veilcheck.llm.settings import LlmSettings
settings = LlmSettings.model_validate_json({settings.model_dump_json()!r})
with open_llm("mine", settings, journal=pathlib.Path("journal"), scope="a", seed=0) as llm:
    print(*Asker(llm).ask(["Hi"]), flush=True)
    os.kill(os.getpid(), 9)
"""
    pids = subprocess.run([sys.executable, "-c", job], cwd=tmp_path, stdout=subprocess.PIPE, text=True).stdout
    assert len(pids.split()) == 2
    wait_for_the_end_of(pids)


@pytest.mark.slow
def test_sanitize_ends_though_its_llm_leaves_a_thread(agent, tmp_path):
    agent(LEAVING.format(LEAVES["thread"]))
    (tmp_path / "in.txt").write_text("One short note.\n")
    llm = '{"provider": "python", "model": "agent.py:reply"}'
    veilcheck("sanitize", "in.txt", "out.csv", "--mechanism", "llm", "--llm", llm, cwd=tmp_path)
    [line] = journal_lines(tmp_path)
    wait_for_the_end_of(line["reply"]["text"])


@pytest.mark.parametrize("kind", ["def", "async def"])
def test_it_keeps_the_main_thread_from_its_import_to_its_exit(agent, tmp_path, kind):
    code = f"""
        import argparse, signal, sqlite3
        argparse.ArgumentParser().parse_args()
        signal.signal(signal.SIGUSR1, print)
        database, diary = sqlite3.connect(":memory:"), open(__file__ + ".txt", "w")
        {kind} reply(messages):
            diary.write("asked ")
            return database.execute("select 'Fine.'").fetchone()[0]
    """
    assert ask(agent(code), numbered(2), tmp_path) == [Answer("Fine.")] * 2
    assert (tmp_path / "agent.py.txt").read_text() == "asked asked "
