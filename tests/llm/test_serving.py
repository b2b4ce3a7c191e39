"""`serve`: the server runs while it is needed, and nothing of it is left however the job ends."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from pydantic import ValidationError

from support.asking import SCOPE, ask, numbered
from support.studies import ROOT
from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.llm.client import open_llm
from veilcheck.llm.settings import LlmSettings

JOB = """
import sys, time
from pathlib import Path
from veilcheck.llm.serving.server import serving
from veilcheck.llm.settings import LlmSettings

with serving("mine", LlmSettings.model_validate_json(sys.argv[1]), Path("logs")):
    print("ready", flush=True)
    time.sleep(300)
"""


def toy(folder, mode="plain", **more):
    command = [sys.executable, str(ROOT / "tests/support/toy_server.py"), mode, "{port}"]
    entry = {"provider": "compatible", "model": "m", "serve": command, **more}
    return LlmSettings.model_validate(entry, context={"folder": folder})


def left(folder):
    """The processes of the folder's servers that still run."""
    found = []
    for pid in (folder / "pids").read_text().split():
        with suppress(psutil.NoSuchProcess):
            found += [process for process in [psutil.Process(int(pid))] if process.status() != psutil.STATUS_ZOMBIE]
    return found


def test_it_is_started_once_for_all_roles_and_not_for_stored_answers(tmp_path):
    settings = toy(tmp_path)
    with (
        open_llm("mine", settings, journal=tmp_path, scope=SCOPE, seed=0) as first,
        open_llm("other", toy(tmp_path, max_tokens=99), journal=tmp_path, scope=SCOPE, seed=0) as second,
    ):
        answers = first.complete(numbered(3))
        assert second.complete(numbered(3)) == answers and len(left(tmp_path)) == 2
    assert ask(settings, numbered(3), tmp_path) == answers
    assert len((tmp_path / "pids").read_text().splitlines()) == 1
    assert not left(tmp_path) and not list(tmp_path.rglob("*.log"))
    assert not settings.leaves_machine and settings.endpoint is None


def test_another_command_gets_other_gpus_and_gives_new_answers(tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,5,6,7")
    with open_llm("mine", toy(tmp_path, gpus=2), journal=tmp_path, scope=SCOPE, seed=0) as first:
        assert first.complete(numbered(1))[0].text.startswith("GPUs 6,7,")
        assert ask(toy(tmp_path, "other", gpus=1), numbered(1), tmp_path)[0].text.startswith("GPUs 5,")
        with pytest.raises(InputError, match="gpus is 3, but CUDA_VISIBLE_DEVICES leaves it 2"):
            ask(toy(tmp_path, "third", gpus=3), numbered(1), tmp_path)


@pytest.mark.parametrize(
    ("mode", "more", "message"),
    [
        ("broken", {}, r"(?s)ended with the status 7 before it was ready.*ends with:.*No such weights"),
        ("stuck", {"startup_timeout": 3}, r"(?s)not ready after 3 s.*startup_timeout.*Loading the weights"),
        ("crashing", {}, r"ended with the status 9 while it was in use"),
    ],
)
def test_a_failure_gives_one_message_and_leaves_the_log_alone(tmp_path, monkeypatch, mode, more, message):
    monkeypatch.setattr("veilcheck.llm.hosted.backend.FIRST_BACKOFF", 0.5)
    with pytest.raises(VeilcheckError, match=message) as raised:
        ask(toy(tmp_path, mode, **more), numbered(1), tmp_path)
    [log] = tmp_path.rglob("*.log")
    assert str(log) in str(raised.value) and not left(tmp_path)


@pytest.mark.parametrize("mode", ["plain", "stubborn"])
def test_nothing_is_left_after_sigkill_of_the_jobs_whole_group(tmp_path, mode):
    command = [sys.executable, "-c", JOB, toy(tmp_path, mode).model_dump_json(exclude_unset=True)]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, start_new_session=True) as job:
        assert job.stdout.readline() == b"ready\n"
        started = psutil.Process(job.pid).children(recursive=True)
        os.killpg(job.pid, signal.SIGKILL)
    assert len(started) == 3  # The keeper, the server and its worker.
    alive = psutil.wait_procs(started, 60)[1]
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_a_missing_program_is_named(tmp_path):
    with pytest.raises(InputError, match='no program "no-such-server"'):
        ask(toy(tmp_path, serve=["no-such-server", "{port}"]), numbered(1), tmp_path)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"serve": "vllm serve m --port {port}"}, "list of words"),
        ({"serve": ["vllm", "--port", {"port": None}]}, "in quotes"),
        ({"serve": ["vllm", "--port", 8000]}, "must tell the server its port"),
        ({"base_url": "http://127.0.0.1:8000/v1"}, "Remove base_url"),
        ({"serve": None, "base_url": "http://127.0.0.1:8000/v1", "gpus": 2}, "a server that `serve` starts"),
    ],
)
def test_a_command_that_cannot_work_is_refused(tmp_path, more, message):
    with pytest.raises(ValidationError, match=message):
        toy(tmp_path, **more)
