"""A hosted model through the real command: faults, kills, a planted key, rescoring and a spending limit."""

import itertools
import os
import shutil
import signal
import subprocess
import threading
from collections import Counter
from types import SimpleNamespace

import pandas as pd
import pytest

from support.asking import journal_lines
from support.standin import BLANK, DROPPED, ENDLESS, HTML, StandIn, completion, error
from support.studies import command, corpus_study, save, summary, veilcheck

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("llm_faults")]

KEY, OPENAI_KEY = "planted-key-5f1c9a7e", "sk-planted-0b8d2e46"
KEYS = {"MY_KEY": KEY, "OPENAI_API_KEY": OPENAI_KEY}
CONCURRENCY, DOCUMENTS, EXAMPLES = 8, 153, 3
RESULT = "results/reconstructed/notes/identity/none/eps-none/mend.parquet"


def noisy_text(body):
    return body["messages"][-1]["content"].removeprefix("Noisy text: ")


def study_with(folder, llm, documents):
    keys = {"mechanisms": {"identity": {}}, "llms": {"mine": llm}, "reconstructors": {"mend": {"llm": "mine"}}}
    return save(folder, corpus_study(folder, documents, **keys))


class Unreliable:
    """Echoes each text, but fails every fifth call, and signals each time that 35 more texts were answered."""

    def __init__(self):
        self.answered, self.faults, self.time_to_kill = Counter(), 0, threading.Semaphore(0)
        self._calls, self._lock = itertools.count(1), threading.Lock()

    def __call__(self, body):
        text = noisy_text(body)
        with self._lock:
            if next(self._calls) % 5:
                self.answered[text] += 1
                if self.answered[text] == 1 and len(self.answered) % 35 == 0:
                    self.time_to_kill.release()
                return text
            self.faults += 1
            faults = [ENDLESS, BLANK, HTML, DROPPED, completion(None, None), error(429, headers={"Retry-After": "0.1"})]
            faults += [error(status, f"{KEY} could not send: {text}") for status in (408, 500, 503)]
            return faults[self.faults % len(faults)]


@pytest.fixture(scope="module")
def ordeal(tmp_path_factory):
    """A run that is killed three times, with all its processes, and then left to finish."""
    folder, model = tmp_path_factory.mktemp("ordeal"), Unreliable()
    kills, said = [], ""
    with StandIn(reply=model, latency=0.1) as server:
        llm = {"provider": "compatible", "model": "m", "base_url": server.base_url, "api_key_env": "MY_KEY"}
        study = study_with(folder, llm | {"concurrency": CONCURRENCY, "timeout": 3}, DOCUMENTS)
        for _ in range(3):
            options = {"env": os.environ | KEYS, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
            with subprocess.Popen(command("run", study), start_new_session=True, **options) as run:
                while not model.time_to_kill.acquire(timeout=0.05):
                    assert run.poll() is None, run.stdout.read()
                os.killpg(run.pid, signal.SIGKILL)
                said += run.stdout.read()
            kept = {line["reply"]["text"] for line in journal_lines(folder / "results" / "journal")}
            kills.append(SimpleNamespace(kept=kept, calls_before=len(server.requests)))
        said += veilcheck("run", study, env=KEYS)
    return SimpleNamespace(folder=folder, model=model, requests=server.requests, kills=kills, said=said)


def test_a_run_that_was_killed_three_times_ends_with_every_row(ordeal):
    rows = pd.read_parquet(ordeal.folder / RESULT).set_index("id")
    sanitized = pd.read_parquet(ordeal.folder / "results/sanitized/notes/identity/none/eps-none.parquet")
    assert rows["status"].tolist() == ["ok"] * (DOCUMENTS - EXAMPLES)
    assert rows["text"].to_dict().items() <= sanitized.set_index("id")["text"].to_dict().items()
    assert ordeal.model.faults >= 0.19 * len(ordeal.requests)


def test_only_calls_in_flight_at_a_kill_are_made_again(ordeal):
    for kill in ordeal.kills:
        assert 0 < len(kill.kept) < DOCUMENTS - EXAMPLES
        assert kill.kept.isdisjoint(noisy_text(call.body) for call in ordeal.requests[kill.calls_before :])
    assert ordeal.model.answered.total() - (DOCUMENTS - EXAMPLES) <= 3 * CONCURRENCY
    assert [row["calls"] for row in summary(ordeal.folder, "usage")] == [str(DOCUMENTS - EXAMPLES)]


def test_a_key_reaches_its_own_host_and_nothing_else(ordeal):
    files = [path for path in ordeal.folder.rglob("*") if path.is_file()]
    assert {"report.html", "snakemake.log"} <= {path.name for path in files}
    assert any(".snakemake" in path.parts for path in files)
    tables = "".join(pd.read_parquet(path).to_csv() for path in files if path.suffix == ".parquet")
    for key in KEYS.values():
        assert key not in ordeal.said + tables
        assert [path for path in files if key.encode() in path.read_bytes()] == []
    assert {call.headers["authorization"] for call in ordeal.requests} == {f"Bearer {KEY}"}
    assert OPENAI_KEY not in repr(ordeal.requests)


def test_logs_hold_no_document_text(ordeal):
    logs = ordeal.said + "".join(path.read_text() for path in ordeal.folder.rglob("*.log"))
    assert "trying again" in logs
    assert [text for text in ordeal.model.answered if " ".join(text.split()[:4]) in logs] == []


def test_a_finished_study_is_scored_again_from_its_journal_with_no_key_and_no_server(ordeal, tmp_path):
    ignored = shutil.ignore_patterns("results", ".snakemake")
    folder = shutil.copytree(ordeal.folder, tmp_path / "elsewhere", ignore=ignored)
    shutil.copytree(ordeal.folder / "results" / "journal", folder / "results" / "journal")
    veilcheck("run", folder / "study.yaml", "score")
    assert pd.read_parquet(folder / RESULT).equals(pd.read_parquet(ordeal.folder / RESULT))
    assert summary(folder, "corpus") == summary(ordeal.folder, "corpus")


def test_max_cost_stops_a_run_cleanly_and_holds_for_the_next(tmp_path):
    # Each call costs 1, and by its token limit none could cost 1.9.
    usage = {"prompt_tokens": 100, "completion_tokens": 40}
    with StandIn(reply=lambda body: completion(noisy_text(body), usage=usage)) as server:
        llm = {"provider": "together", "model": "m", "price": {"input": 0, "output": 25_000}}
        env = {"TOGETHER_BASE_URL": server.base_url, "TOGETHER_API_KEY": KEY}
        for limit, calls in ((10.9, 10), (20.9, 20)):
            study = study_with(tmp_path, llm | {"max_cost": limit}, 33)
            said = veilcheck("run", study, "reconstruct", env=env, status=1)
            assert "Raise llms.mine.max_cost" in said and "Traceback" not in said
            assert len(server.requests) == len(journal_lines(tmp_path / "results" / "journal")) == calls
        assert not (tmp_path / RESULT).exists()
        assert "Calls to make: 10 (20 more are in the journal)" in veilcheck("plan", study, env=env)
