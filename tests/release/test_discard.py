"""A draft that was never published is given up, and stays on record."""

import json
import shutil
from pathlib import Path

import pytest

from support.releases import bundle, files_of, release_study, run_release
from veilcheck import InputError, ThresholdError
from veilcheck.release.discard import discard
from veilcheck.release.folder import Folder


@pytest.fixture
def study(tmp_path):
    study = release_study(tmp_path, documents=12)
    with pytest.raises(ThresholdError, match="--discard spring"):
        run_release(tmp_path, study, allow_leaks=False)
    return study


def entries(folder):
    return [json.loads(line) for line in Folder(folder, "spring").ledger.read_text().splitlines()]


@pytest.mark.parametrize("name", ["spring", "autumn"])
def test_another_mechanism_after_a_discard_needs_no_flag_and_is_no_second_release(tmp_path, study, name):
    study["release"] |= {"mechanism": "vickrey", "name": name}
    with pytest.raises(InputError, match="--discard spring"):
        run_release(tmp_path, study)
    discard(tmp_path, "spring")
    run_release(tmp_path, study)
    card = bundle(tmp_path, name)[1]
    assert "another release" not in card and "discarded: 1." in card and "0 may have got as far" in card
    assert [(entry["mechanism"], bool(entry["discarded"])) for entry in entries(tmp_path)] == [
        ("cmp", True),
        ("vickrey", False),
    ]


@pytest.mark.slow
def test_drawing_until_it_looks_good_shows_on_the_card_with_every_budget(tmp_path, study):
    discard(tmp_path, "spring")
    run_release(tmp_path, study)
    written = files_of(Folder(tmp_path, "spring").bundle)
    discard(tmp_path, "spring")
    run_release(tmp_path, study)
    card = bundle(tmp_path)[1]
    assert "discarded: 2." in card and "1 may have got as far" in card and "for one text is ε = 78" in card
    assert list(map(files_of, Folder(tmp_path, "spring").discarded.glob("*/bundle"))) == [written]


def test_a_draft_whose_folder_was_deleted_may_have_had_a_bundle(tmp_path, study):
    shutil.rmtree(Folder(tmp_path, "spring").path)
    discard(tmp_path, "spring")
    assert entries(tmp_path)[0]["had_bundle"]


def test_a_discard_that_is_cut_short_never_publishes_its_draw(tmp_path, study, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "rename", stop)
        discard(tmp_path, "spring")
    with pytest.raises(InputError, match="was discarded"):
        run_release(tmp_path, study)
    discard(tmp_path, "spring")
    assert not Folder(tmp_path, "spring").path.exists() and len(entries(tmp_path)) == 1


def test_a_dry_run_a_wrong_name_or_a_lost_ledger_discards_nothing(tmp_path, study):
    before = files_of(tmp_path)
    assert "dry run" in discard(tmp_path, "spring", dry_run=True)
    for name in ("sprng", "..", ""):
        with pytest.raises(InputError, match=r"no draft named.*spring"):
            discard(tmp_path, name)
    assert files_of(tmp_path) == before
    Folder(tmp_path, "spring").ledger.unlink()
    with pytest.raises(InputError, match="Restore the ledger"):
        discard(tmp_path, "spring")
