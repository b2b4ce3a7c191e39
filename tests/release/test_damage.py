"""Files of a finished release that were lost, cut or edited."""

import pandas as pd
import pytest

from support.releases import bundle, release_study, run_release
from veilcheck.base.errors import InputError
from veilcheck.base.tables import write_table
from veilcheck.release.folder import Folder


@pytest.fixture
def study(tmp_path):
    study = release_study(tmp_path, documents=20)
    run_release(tmp_path, study)
    return study


def cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


@pytest.mark.slow
@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_text("")])
def test_a_lost_ledger_stops_new_releases_until_the_old_one_writes_its_entry_again(tmp_path, study, lose):
    lose(Folder(tmp_path, "spring").ledger)
    again = study | {"release": study["release"] | {"name": "autumn"}}
    with pytest.raises(InputError, match=r"no entry for the release in .*spring.*Restore the ledger"):
        run_release(tmp_path, again, release_again=True)
    assert not Folder(tmp_path, "autumn").path.exists()
    run_release(tmp_path, study)
    with pytest.raises(InputError, match=r"earlier release \(spring\)"):
        run_release(tmp_path, again)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bundle/data.parquet", "bundle/README.md", "work/repaired.parquet"])
@pytest.mark.parametrize("damage", [cut, lambda path: path.unlink()])
def test_a_file_that_follows_from_the_noise_is_rebuilt(tmp_path, study, name, damage):
    data, card = bundle(tmp_path)
    damage(Folder(tmp_path, "spring").path / name)
    assert ("Rebuilding" in run_release(tmp_path, study)) == name.startswith("bundle")
    assert bundle(tmp_path)[0].equals(data) and bundle(tmp_path)[1] == card


@pytest.mark.slow
def test_a_card_may_be_added_to_but_edited_data_is_not_called_fit_to_publish(tmp_path, study):
    folder = Folder(tmp_path, "spring").bundle
    card = (folder / "README.md").read_text("utf-8") + "\nLicence: CC BY 4.0\n"
    (folder / "README.md").write_text(card, "utf-8")
    assert "already written" in run_release(tmp_path, study) and bundle(tmp_path)[1] == card
    write_table(pd.read_parquet(folder / "data.parquet").assign(text="Anna Rossi"), folder / "data.parquet", {})
    with pytest.raises(InputError, match=r"not the data that was checked.*Do not publish"):
        run_release(tmp_path, study)


def test_cut_noise_is_to_be_restored_and_never_drawn_again(tmp_path, study):
    cut(path := Folder(tmp_path, "spring").sanitized)
    before = path.read_bytes()
    with pytest.raises(InputError, match=r"sanitized\.parquet is damaged.*Restore it"):
        run_release(tmp_path, study)
    assert path.read_bytes() == before
