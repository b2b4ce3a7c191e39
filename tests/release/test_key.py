"""The key of the ledger's hashes, and what lies under releases/ for someone without it."""

import hashlib
import hmac
import json
import shutil
import stat
import subprocess

import pandas as pd
import pytest

import veilcheck
from support.releases import bundle, files_of, plain_hash, release_study, run_release
from support.standin import StandIn
from veilcheck import InputError
from veilcheck.base.tables import read_metadata
from veilcheck.release.folder import Folder


@pytest.fixture
def study(tmp_path):
    study = release_study(tmp_path, documents=12)
    run_release(tmp_path, study)
    return study


def autumn(study):
    return study | {"release": study["release"] | {"name": "autumn"}}


def test_the_ledger_holds_the_hmac_of_each_text_under_a_key_that_lies_outside_releases(tmp_path, study):
    key = tmp_path / "ledger-key/key"
    secret = bytes.fromhex(key.read_text())
    plain = [plain_hash(text) for text in pd.read_csv(tmp_path / "notes.csv")["body"]]
    expected = [hmac.new(secret, each.encode(), hashlib.sha256).hexdigest()[:32] for each in plain]
    assert json.loads((tmp_path / "releases/ledger.jsonl").read_text())["texts"] == sorted(expected)
    everything = b"".join(files_of(tmp_path / "releases").values())
    assert not any(each.encode() in everything for each in (*plain, secret.hex()))
    assert stat.S_IMODE(key.stat().st_mode) == 0o600 and len(secret) == 32


@pytest.mark.slow
def test_two_ledgers_of_one_corpus_share_no_hash(tmp_path):
    hashes = []
    for folder in (tmp_path / "first", tmp_path / "second"):
        run_release(folder, release_study(folder, documents=12, columns=["mood"]))
        own = Folder(folder, "spring")
        state = own.read_state()
        inputs = read_metadata(own.work / "measured.parquet")["inputs"]
        texts = json.loads(own.ledger.read_text())["texts"]
        hashes.append({state.corpus, state.repair["the values of release.columns"], inputs, *texts})
        assert not own.cache.exists()
    assert not hashes[0] & hashes[1]


def test_no_journal_of_prompts_that_held_the_originals_outlasts_the_draw(tmp_path):
    with StandIn(lambda body: f"Note {len(str(body))} came today.") as server:
        study = release_study(tmp_path, server, documents=4, mechanism="own", reconstructors=[])
        study["mechanisms"] = {"own": {"kind": "llm", "llm": "helper"}}
        run_release(tmp_path, study, allow_weak=True)
        run_release(tmp_path, study)
    assert len(server.requests) == 4 and not files_of(Folder(tmp_path, "spring").journal)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda key: shutil.rmtree(key.parent), "is missing.*Restore .*key from a backup"),
        (lambda key: key.write_text("ab" * 32), "is not this ledger's key.*Restore"),
        (lambda key: key.write_text(key.read_text()[:30]), "does not hold a ledger's key.*Restore"),
        (lambda key: key.write_bytes(b""), "does not hold a ledger's key.*Restore"),
    ],
)
def test_a_lost_or_wrong_key_is_refused_until_the_right_one_is_back(tmp_path, study, damage, message):
    key = tmp_path / "ledger-key/key"
    backup = key.read_text()
    damage(key)
    before = files_of(tmp_path / "releases"), files_of(key.parent)
    for settings, dry_run in ((study, False), (autumn(study), False), (autumn(study), True)):
        with pytest.raises(InputError, match=message):
            run_release(tmp_path, settings, dry_run, release_again=True)
    assert (files_of(tmp_path / "releases"), files_of(key.parent)) == before

    key.parent.mkdir(exist_ok=True)
    key.write_text(backup.strip() + "\r\n")
    with pytest.raises(InputError, match=r"12 of these 12 documents in an earlier release \(spring\)"):
        run_release(tmp_path, autumn(study))


def test_a_lost_key_is_noticed_though_the_ledger_is_lost_with_it(tmp_path, study):
    (tmp_path / "ledger-key/key").unlink()
    (tmp_path / "releases/ledger.jsonl").unlink()
    with pytest.raises(InputError, match=r"key .* is missing"):
        run_release(tmp_path, study)


def test_a_key_in_the_environment_is_used_and_written_nowhere(tmp_path, monkeypatch):
    monkeypatch.setenv("VEILCHECK_LEDGER_KEY", "c0" * 32)
    study = release_study(tmp_path, documents=12)
    run_release(tmp_path, study)
    assert not any(b"c0" * 32 in content for content in files_of(tmp_path).values())
    with pytest.raises(InputError, match="earlier release"):
        run_release(tmp_path, autumn(study))
    monkeypatch.setenv("VEILCHECK_LEDGER_KEY", "c1" * 32)
    with pytest.raises(InputError, match="VEILCHECK_LEDGER_KEY is not this ledger's key") as refused:
        run_release(tmp_path, autumn(study))
    assert "c1c1" not in str(refused.value)


def test_a_study_that_links_to_the_ledgers_folder_finds_its_key(tmp_path, study):
    other = tmp_path / "colleague"
    theirs = autumn(release_study(other, documents=12))
    (other / "releases").symlink_to(tmp_path / "releases")
    with pytest.raises(InputError, match=r"earlier release \(spring\)"):
        run_release(other, theirs)


def test_the_entry_the_state_and_the_card_name_the_version(tmp_path, study):
    for name in ("ledger.jsonl", "spring/state.json"):
        stored = json.loads((tmp_path / "releases" / name).read_text())
        assert (stored["veilcheck_version"], stored["format_version"]) == (veilcheck.__version__, 2)
    assert f"veilcheck {veilcheck.__version__}." in bundle(tmp_path)[1]


@pytest.mark.slow
@pytest.mark.parametrize("is_from_a_backup", [False, True])
def test_git_stages_neither_releases_nor_the_key(tmp_path, study, is_from_a_backup):
    if is_from_a_backup:  # Or from an earlier version, which wrote no such file.
        for rules in list(tmp_path.rglob(".gitignore")):
            rules.unlink()
        run_release(tmp_path, study, dry_run=True)

    def git(*arguments):
        return subprocess.run(["git", *arguments], cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    git("init")
    git("add", "-A")
    assert git("ls-files").split() == ["notes.csv", "study.yaml", "vectors.txt"]
