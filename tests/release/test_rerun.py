"""A finished release is run again after something that its card rests on has changed."""

import sys

import pandas as pd
import pytest

from support.releases import CONDITION, bundle, files_of, release_study, run_release, tickets_study
from veilcheck import InputError, ThresholdError
from veilcheck.release.folder import Folder

METRIC = """import veilcheck
import level

class Level(veilcheck.Metric):
    name = title = "level"
    def measure(self, originals, texts):
        return [level.VALUE] * len(texts)
"""


@pytest.fixture
def study(tmp_path):
    study = tickets_study(tmp_path)
    del study["datasets"]["notes"]["identifiers"]
    run_release(tmp_path, study, allow_weak=True)
    return study


def with_terms(folder, study, term):
    (folder / "terms.txt").write_text(f"{term}\n")
    study["datasets"]["notes"]["sensitive_terms"] = "terms.txt"
    return study


@pytest.mark.slow
def test_terms_that_are_added_or_edited_give_a_new_card_and_the_old_bundle_is_kept_aside(tmp_path, study):
    folder = Folder(tmp_path, "spring")
    (folder.bundle / "LICENSE").write_text("CC BY 4.0")
    before, data = files_of(folder.bundle), bundle(tmp_path)[0]
    run_release(tmp_path, with_terms(tmp_path, study, CONDITION))
    assert "20 whose text holds a sensitive term" in bundle(tmp_path)[1] and bundle(tmp_path)[0].equals(data)
    assert files_of(folder.set_aside / "1") == before
    run_release(tmp_path, with_terms(tmp_path, study, "roses"))
    assert " 1 whose text holds a sensitive term" in bundle(tmp_path)[1]
    assert len(folder.ledger.read_text().splitlines()) == 1


@pytest.mark.slow
def test_terms_in_the_datasets_code_page_are_read_in_it(tmp_path, study):
    with_terms(tmp_path, study, "")["datasets"]["notes"]["encoding"] = "cp1250"
    (tmp_path / "terms.txt").write_text(f"{CONDITION}\nžloutenka\n", "cp1250")
    run_release(tmp_path, study)
    assert "20 whose text holds a sensitive term" in bundle(tmp_path)[1]


@pytest.mark.slow
def test_leave_to_publish_one_card_does_not_cover_the_next(tmp_path, study):
    with pytest.raises(ThresholdError, match=r"a sensitive term: 20[\s\S]*No bundle was written"):
        run_release(tmp_path, with_terms(tmp_path, study, CONDITION), allow_leaks=False)
    assert not Folder(tmp_path, "spring").bundle.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ({"identifiers": ["customer"]}, "20 whose text holds a known identifier"),
        ({"author": "writer"}, "Author named by the strongest attacker"),
    ],
)
def test_a_column_that_is_named_later_is_measured_on_the_same_draw(tmp_path, study, monkeypatch, keys, line):
    monkeypatch.setattr("veilcheck.release.measure._ALWAYS", ("recovery", "attack"))
    data, card = bundle(tmp_path)
    study["datasets"]["notes"] |= keys
    run_release(tmp_path, study)
    assert line not in card and line in bundle(tmp_path)[1] and bundle(tmp_path)[0].equals(data)


@pytest.mark.slow
def test_other_values_in_the_label_column_give_other_figures(tmp_path):
    study = release_study(tmp_path, document_epsilon=1e9, max_token_epsilon=1e6) | {"score": {"metrics": ["utility"]}}

    def utility():
        run_release(tmp_path, study, allow_weak=True)
        measured = pd.read_csv(Folder(tmp_path, "spring").measured)
        return measured.loc[measured["metric"] == "utility_majority_f1", "value"].max()

    first = utility()
    notes = pd.read_csv(tmp_path / "notes.csv")
    notes.assign(mood=[f"mood{n % 20}" for n in notes.index]).to_csv(tmp_path / "notes.csv", index=False)
    assert utility() != first


@pytest.mark.slow
def test_a_change_that_leaves_the_card_as_it_is_leaves_the_bundle_in_place(tmp_path, study):
    folder = Folder(tmp_path, "spring")
    (folder.bundle / "LICENSE").write_text("CC BY 4.0")
    before = files_of(folder.bundle)
    (folder.work / "measured.parquet").unlink()
    assert "moved to" not in run_release(tmp_path, study)
    assert files_of(folder.bundle) == before and not folder.set_aside.exists()


def test_a_run_that_fails_while_it_measures_leaves_no_old_card_or_figure(tmp_path, study, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("veilcheck.release.measure.Sample.measure", interrupt)
    with pytest.raises(KeyboardInterrupt):
        run_release(tmp_path, with_terms(tmp_path, study, CONDITION))
    folder = Folder(tmp_path, "spring")
    assert not folder.bundle.exists() and not folder.measured.exists() and (folder.set_aside / "1").exists()


@pytest.mark.slow
def test_a_card_whose_verdict_was_edited_is_replaced(tmp_path, study):
    card = bundle(tmp_path)[1]
    (Folder(tmp_path, "spring").bundle / "README.md").write_text(card.replace("**Leaks**", "**Fine**"), "utf-8")
    assert "moved to" in run_release(tmp_path, study) and bundle(tmp_path)[1] == card


@pytest.mark.slow
def test_new_terms_in_a_listed_column_need_that_columns_own_flag(tmp_path):
    study = release_study(tmp_path, documents=12, columns=["mood"])
    run_release(tmp_path, study)
    with pytest.raises(InputError, match=r'"mood" holds a sensitive term.*--allow-column-hits'):
        run_release(tmp_path, with_terms(tmp_path, study, "bad"))
    assert not Folder(tmp_path, "spring").bundle.exists()


@pytest.mark.slow
def test_new_terms_that_withhold_other_rows_are_pointed_out_before_a_new_bundle(tmp_path):
    study = release_study(tmp_path, documents=12, columns=["mood"], withhold_hits=True)
    run_release(tmp_path, study)
    with pytest.raises(InputError, match=r"other rows are withheld now.*comparing the two"):
        run_release(tmp_path, with_terms(tmp_path, study, "bad"))
    run_release(tmp_path, study)
    assert bundle(tmp_path)[0]["mood"].tolist() == ["good"] * 6


@pytest.mark.slow
def test_a_scorers_edited_helper_is_refused_and_then_measured_anew(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "leveller.py").write_text(METRIC)
    (tmp_path / "level.py").write_text("VALUE = 0.5\n")
    study = release_study(tmp_path, documents=12) | {"score": {"metrics": ["leveller:Level"]}}
    with pytest.raises(ThresholdError):
        run_release(tmp_path, study, allow_leaks=False)
    (tmp_path / "level.py").write_text("VALUE = 0.25\n")
    monkeypatch.setattr(sys.modules["level"], "VALUE", 0.25)  # As a new process would find it.
    with pytest.raises(InputError, match=r"has changed: score\.sources\.leveller:Level.*--repair-again"):
        run_release(tmp_path, study)
    run_release(tmp_path, study, repair_again=True)
    assert "| level | 0.250" in bundle(tmp_path)[1]


@pytest.mark.slow
def test_another_metric_group_needs_no_flag_and_comes_onto_the_card(tmp_path, study):
    assert "Texts linked" not in bundle(tmp_path)[1]
    run_release(tmp_path, study | {"score": {"metrics": ["recovery", "linking"]}})
    assert "Texts linked" in bundle(tmp_path)[1]


@pytest.mark.slow
def test_a_pilot_that_weighs_the_terms_is_run_again_when_they_change(tmp_path):
    study = tickets_study(tmp_path, reconstructors=["decoder"], weights={"sensitive_term_survival": -1})
    study["reconstructors"] = {"decoder": {"kind": "bayes"}}
    survival = []
    for term in (CONDITION, "gout"):
        with pytest.raises(ThresholdError):
            run_release(tmp_path, with_terms(tmp_path, study, term), allow_weak=True, allow_leaks=False)
        survival.append(pd.read_csv(Folder(tmp_path, "spring").pilot)["sensitive_term_survival"][0])
    assert survival[0] == 1 and pd.isna(survival[1])
