import subprocess
import sys

import pytest

from support.asking import SCOPE, ask, numbered, request
from veilcheck.base.errors import VeilcheckError
from veilcheck.base.rewriter import Status
from veilcheck.llm.calls import Reply
from veilcheck.llm.interface import Answer
from veilcheck.llm.journal import Journal
from veilcheck.llm.keys import calls_for
from veilcheck.llm.settings import LlmSettings

WRITER = """
import itertools, pathlib, sys
from veilcheck.llm.calls import Reply
from veilcheck.llm.journal import JournalEntry, Journal
from veilcheck.base.rewriter import Status

root, name, count = sys.argv[1:]
journal = Journal(pathlib.Path(root), "mine", "cell")
print("ready", flush=True)
input()
for number in range(int(count)):
    key = f"{name}-{number}"
    journal.append(JournalEntry(key, "", "compatible", "m", None, Reply(key * 2000, Status.OK)))
    print(key, flush=True)
"""


def test_after_a_kill_in_the_middle_of_a_line_only_the_missing_answers_are_asked_for(server, tmp_path, caplog):
    ask(server.settings(), numbered(100), tmp_path)
    [path] = tmp_path.rglob("*.jsonl")
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:40]) + lines[40][:90])
    server.requests.clear()
    assert ask(server.settings(), numbered(100), tmp_path) == [Answer(f"PROMPT {number}") for number in range(100)]
    assert len(server.requests) == 60
    assert not caplog.text


def test_eight_writers_lose_nothing_when_one_is_killed(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    counts = [10**6] + [100] * 7
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, f"w{number}", str(count)], **pipes)
        for number, count in enumerate(counts)
    ]
    assert [writer.stdout.readline() for writer in writers] == ["ready\n"] * 8
    for writer in writers:
        print(file=writer.stdin, flush=True)
    confirmed = [writers[0].stdout.readline().strip() for _ in range(50)]
    writers[0].kill()
    for writer in writers:
        with writer:
            confirmed += [line.strip() for line in writer.stdout if line.endswith("\n")]
    replies = Journal(tmp_path, "mine", "cell").replies
    assert len(confirmed) >= 750
    assert set(confirmed) <= set(replies)
    assert all(reply.text == key * 2000 for key, reply in replies.items())


def test_a_damaged_line_costs_one_call_and_a_warning(server, tmp_path, caplog):
    ask(server.settings(), numbered(5), tmp_path)
    [path] = tmp_path.rglob("*.jsonl")
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([*lines[:2], b"\x00\xff" * 20 + b"\n", b"[]\n", b"\n", *lines[3:]]))
    ask(server.settings(), numbered(5), tmp_path)
    assert len(server.requests) == 6
    assert "skipped 2 damaged lines" in caplog.text


def test_a_line_of_format_version_1_still_answers_its_request(tmp_path):
    """If the key or the fields change, users pay again for every answer that they have."""
    folder = tmp_path / "mine" / SCOPE
    folder.mkdir(parents=True)
    (folder / "a.jsonl").write_text(
        '{"format_version": 1, "time": "2026-01-01T00:00:00+00:00", "key": "aeda3798c0d504e8cf620d9a6ea7610a", '
        '"item": "n1", "provider": "local", "model": "some/model", "cost": 0.0, "reply": {"text": "Not yet.", '
        '"status": "ok", "input_tokens": 9, "output_tokens": 4, "model": null, "usage": null}}\n'
    )
    [call] = calls_for([request("Is it raining?", item="n1")], LlmSettings(provider="local", model="some/model"), 0)
    assert Journal(tmp_path, "mine", SCOPE).replies[call.key] == Reply("Not yet.", Status.OK, 9, 4)


def test_a_newer_journal_is_refused_rather_than_paid_for_again(server, tmp_path):
    folder = tmp_path / "mine" / SCOPE
    folder.mkdir(parents=True)
    (folder / "a.jsonl").write_text('{"format_version": 99}\n')
    with pytest.raises(VeilcheckError, match="newer veilcheck"):
        ask(server.settings(), numbered(1), tmp_path)
    assert not server.requests


def test_a_job_reads_no_scope_but_its_own(server, tmp_path):
    for other in ("reconstruct/other", f"{SCOPE}/below"):
        (tmp_path / "mine" / other).mkdir(parents=True)
        (tmp_path / "mine" / other / "a.jsonl").write_text('{"format_version": 99}\n')
    assert ask(server.settings(), numbered(1), tmp_path) == [Answer("PROMPT 0")]


def test_a_journal_that_cannot_be_written_stops_the_calls(server, tmp_path):
    (tmp_path / "mine").write_text("a file in the folder's place")
    with pytest.raises(VeilcheckError, match="Could not write to the journal"):
        ask(server.settings(), numbered(20), tmp_path)
    assert len(server.requests) == 1
