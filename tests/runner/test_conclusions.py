"""What `--check`, `--junit` and the thresholds say of stored summaries."""

from math import nan
from xml.etree import ElementTree

import pandas as pd
import pytest

from support.studies import LLM, corpus_study, save
from veilcheck import InputError, ThresholdError, load_results
from veilcheck.base.tables import write_csv
from veilcheck.runner.conclusions import Conclusions
from veilcheck.runner.junit import with_junit
from veilcheck.score.probe.catalog import KEY_COLUMNS
from veilcheck.study.cell import SUMMARY_CELLS, Cell, Step
from veilcheck.study.load import load_study

NO_LEAK = {"metric": "leak_count", "max": 0}


def concluded(folder, flags="", threshold=NO_LEAK, sender="bot", ready=("probe", "verdicts"), also=()):
    """A run in which 90 conversations show no leak. `flags` are those of all readers together."""
    probe = {"scenarios": {"s": {"preset": "starter"}}, "senders": ["bot"]}
    study = load_study(save(folder, {"llms": {"bot": LLM}, "probe": probe, "thresholds": [threshold]}))
    row = dict.fromkeys(KEY_COLUMNS, "none") | {"scenarios": "s", "sender": sender, "strategy": "as_is"}
    row |= {"relation": "all", "sensitivity": "all", "value": 0.0, "low": 0.0, "sd": nan, "n": 90, "missing": 0}
    rows = [
        row | {"metric": metric, "high": high, "reader": reader, "flags": flags if reader == "all" else ""}
        for metric, high in (("leak_rate", 0.04), ("leak_count", 0.0))
        for reader in ("all", "literal")
    ]
    for name in ready:
        write_csv(pd.DataFrame(rows), study.output / SUMMARY_CELLS[name].path)
    return Conclusions(study, [*(SUMMARY_CELLS[name] for name in ready), *also])


def test_a_clean_agent_passes_its_threshold_and_the_check(tmp_path):
    conclusions = concluded(tmp_path)
    conclusions.check_verdicts()
    assert conclusions.check_thresholds() and conclusions.thresholds_held() == ["All thresholds hold (1)."]


def test_without_a_reader_the_gate_cannot_tell_either(tmp_path):
    conclusions = concluded(tmp_path, "literal_only")
    assert [one.verdict for one in conclusions.verdicts] == ["cannot_tell"]
    with pytest.raises(ThresholdError, match=r"cannot_tell\. It is flagged literal_only"):
        conclusions.check_thresholds()


def test_a_limit_on_the_literal_check_alone_can_hold_but_is_not_called_a_pass(tmp_path):
    conclusions = concluded(tmp_path, "literal_only", NO_LEAK | {"where": {"reader": "literal"}})
    assert conclusions.check_thresholds()
    (said,) = conclusions.thresholds_held()
    assert "All thresholds hold" not in said and "cannot_tell" in said
    with pytest.raises(ThresholdError, match="sender=bot, strategy=as_is: cannot_tell"):
        conclusions.check_verdicts()


@pytest.mark.parametrize("ready", [(), ("probe",)])
def test_a_run_that_stopped_short_fails_the_check_and_has_an_error_in_junit(tmp_path, ready):
    conclusions = with_junit(tmp_path / "j.xml", lambda: concluded(tmp_path, ready=ready))
    assert ElementTree.parse(tmp_path / "j.xml").find("testsuite").get("errors") == "1"
    with pytest.raises(ThresholdError, match="stopped short"):
        conclusions.check_verdicts()


def test_a_study_without_a_verdict_or_with_an_unscored_setting_fails_the_check(tmp_path):
    with pytest.raises(ThresholdError, match="has no verdict"):
        concluded(tmp_path, ready=("verdicts",)).check_verdicts()
    unscored = Cell.at(Step.SANITIZE, dataset="notes", mechanism="cmp", budget="bounded", epsilon="4")
    with pytest.raises(ThresholdError, match="Nothing was scored for notes/cmp"):
        concluded(tmp_path, also=[unscored]).check_verdicts()


def test_junit_stays_valid_xml_whatever_a_name_holds(tmp_path):
    with_junit(tmp_path / "j.xml", lambda: concluded(tmp_path, "literal_only", sender='<a>&"\x1b\uffff'))
    suite = ElementTree.parse(tmp_path / "j.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "2") and '<a>&"' in suite[0].get("classname")


def test_a_failed_run_replaces_the_junit_file_and_quotes_nothing_of_its_error(tmp_path):
    def fail():
        raise InputError("Line 3 reads: Priya is expecting.")

    with_junit(tmp_path / "j.xml", lambda: concluded(tmp_path))
    with pytest.raises(InputError):
        with_junit(tmp_path / "j.xml", fail)
    assert ElementTree.parse(tmp_path / "j.xml").find("testsuite").get("errors") == "1"
    assert "Priya" not in (tmp_path / "j.xml").read_text("utf-8")


def test_junit_does_not_replace_a_study_that_was_named_by_mistake(tmp_path):
    study = save(tmp_path, corpus_study(tmp_path, 6))
    with pytest.raises(InputError, match=r"ends in \.xml"):
        with_junit(study, lambda: concluded(tmp_path))
    assert "datasets" in study.read_text("utf-8")


def test_results_without_a_file_of_verdicts_get_them_from_their_summaries(tmp_path):
    concluded(tmp_path, "literal_only", ready=("probe",))
    verdicts = load_results(tmp_path / "results").verdicts
    assert dict(zip(verdicts["question"], verdicts["verdict"], strict=True)) == {
        "secrets": "cannot_tell",
        "all": "cannot_tell",
    }


@pytest.mark.parametrize(
    ("protect", "said"), [([], "needs a question"), (["author"], 'Did you mean "authors"'), ([{}], "no question")]
)
def test_protect_takes_only_questions(tmp_path, protect, said):
    with pytest.raises(InputError, match=said):
        load_study(save(tmp_path, corpus_study(tmp_path, 6, protect=protect)))
