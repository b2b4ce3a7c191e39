"""The folders that a run writes in: the user's own, a full one, and one that has no locks."""

import errno
import fcntl
import os
import resource
import shutil
import signal
import subprocess

import pytest

import veilcheck
from support.studies import ROOT, command, corpus_study, save, write_notes
from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.files import private_folder
from veilcheck.runner.output_folder import check_output_folder
from veilcheck.runner.state import RunState

TEXTS = [f"Note number {number} is about the garden." for number in range(8)]


def listing(folder):
    return {path: (path.stat().st_mode, path.is_file() and path.read_bytes()) for path in [folder, *folder.rglob("*")]}


@pytest.mark.parametrize("name", ["report/table-sales.csv", "notes.txt", "corpus/ours.parquet", "logs/a.log", ".git/x"])
def test_a_folder_with_the_users_files_is_refused_and_left_as_it_was(tmp_path, name):
    team = tmp_path / "team"
    (team / name).parent.mkdir(parents=True)
    (team / name).write_text("ours")
    before = listing(team)
    with pytest.raises(InputError, match=f"did not make, such as {name}"):
        veilcheck.evaluate(TEXTS, TEXTS, output=team)
    with pytest.raises(InputError, match="did not make"):
        veilcheck.run(save(tmp_path, corpus_study(tmp_path, output="team")))
    assert listing(team) == before


@pytest.mark.parametrize("part", ["", "journal", "corpus"])
def test_results_that_were_copied_without_their_state_are_taken(tmp_path, part):
    shutil.copytree(ROOT / "tests/format-1/results" / part, tmp_path / part, dirs_exist_ok=True)
    (tmp_path / "notes.txt").write_text("What the user made of them.")
    assert check_output_folder(tmp_path) is None


def test_a_folder_that_is_only_held_open_in_git_is_taken(tmp_path):
    (tmp_path / ".gitkeep").touch()
    assert check_output_folder(tmp_path) is None


@pytest.mark.parametrize("rules", [None, "*.log", "*\n!hits.csv\n"])
def test_git_stages_nothing_in_a_private_folder(tmp_path, rules):
    (folder := tmp_path / "results").mkdir()
    if rules:
        (folder / ".gitignore").write_text(rules)
    (private_folder(folder) / "hits.csv").write_text("Maria Rossi")
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    assert subprocess.check_output(["git", "add", "--all", "--dry-run"], cwd=tmp_path) == b""


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_mount_without_locks_gets_one_message(tmp_path, monkeypatch, number):
    def flock(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(fcntl, "flock", flock)
    with pytest.raises(VeilcheckError, match=r"Could not lock .* a mount that has locks"):
        RunState(tmp_path).claim()


@pytest.mark.slow
def test_a_temporary_folder_without_room_gets_one_message(tmp_path):
    def allow_small_files_only():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    write_notes(tmp_path / "notes.csv")
    arguments = command("evaluate", "notes.csv", "notes.csv", "--text", "body", "--id", "id")
    done = subprocess.run(arguments, cwd=tmp_path, preexec_fn=allow_small_files_only, capture_output=True, text=True)
    assert done.returncode == 1 and "set TMPDIR" in done.stderr and "Traceback" not in done.stderr
