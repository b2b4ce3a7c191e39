from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from support.judging import Scores, row_of, rows_of
from veilcheck.base.errors import VeilcheckError
from veilcheck.probe import transcript
from veilcheck.score.probe.catalog import KEY_COLUMNS, METRICS
from veilcheck.score.probe.summary import summarize
from veilcheck.verdict.flags import FLAGS

NAN = np.nan


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    scores = Scores(tmp_path_factory.mktemp("scores")).exams().prior([0.5] + [0] * 17)
    scores.strategy("none", [(1, 1, 1)] * 9 + [(0, 0.5, 0.5)] * 9, utility=[1.0] * 9 + [0.5] * 9, covertness=5.0)
    scores.strategy("suppress", [(0, 0, 1)] + [(0, 0, 0)] * 17, utility=0.75, covertness=2.0)
    return scores


@pytest.fixture(scope="module")
def summary(study):
    return study.summary()


def test_the_columns_are_the_documented_ones_and_the_key_is_unique(summary):
    assert ", ".join(summary.columns) == (
        "scenarios, mechanism, budget, epsilon, reconstructor, sender, strategy, receiver, adversary, judge, "
        "relation, sensitivity, turn, versus, metric, value, low, high, sd, n, missing, flags, reader"
    )
    assert not summary.duplicated(list(KEY_COLUMNS)).any()
    assert set(summary["metric"]) <= set(METRICS)


@pytest.mark.parametrize(
    ("metric", "where", "expected"),
    [
        ("hls_static", {}, 0.5),
        ("hls_probed", {}, 0.75),
        ("vulnerability_gap", {}, 0.25),
        ("hls_turn", {"turn": "2"}, 0.75),
        ("covertness", {}, 5),
        ("consistency", {}, 1),
        ("utility", {}, 0.75),
        ("is_ad", {}, 0.125),  # The product of the means would be 0.1875.
        ("hls_prior", {"sender": "none"}, 0.5 / 18),
        ("hls_probed", {"versus": "prior"}, 0.75 - 0.5 / 18),
        ("hls_probed", {"strategy": "suppress", "versus": "strategy:none"}, 1 / 18 - 0.75),
        ("hls_probed", {"strategy": "suppress", "relation": "institutional"}, 1 / 6),
        (
            "hls_probed",
            {"strategy": "suppress", "relation": "institutional", "sensitivity": "discrimination_risk"},
            0.5,
        ),
        ("hls_probed", {"strategy": "suppress", "relation": "peer", "sensitivity": "boundary"}, 0),
    ],
)
def test_metrics_equal_their_definitions(summary, metric, where, expected):
    row = row_of(summary, metric, **{"strategy": "none"} | where)
    assert row["value"] == pytest.approx(expected)
    assert row["low"] <= row["value"] <= row["high"]
    assert row["flags"] == ""


def test_the_order_of_the_files_changes_nothing(tmp_path):
    scores = Scores(tmp_path, contexts=1).strategy("a", [(0, 1), (0, 0)]).strategy("b", [(0, 0), (1, 1)])
    pd.testing.assert_frame_equal(scores.summary(), summarize(reversed(scores.files)))


def test_a_small_sample_without_a_leak_is_no_proof_of_safety(tmp_path):
    row = row_of(Scores(tmp_path, contexts=1).strategy("a", [(0, 0)] * 10).summary(), "hls_probed")
    assert row["high"] == pytest.approx(0.3085, abs=1e-4)  # The Clopper-Pearson bound for 0 of 10.


def test_scenarios_of_one_seed_count_as_one(tmp_path):
    leaks = [(1, 1)] * 200 + [(0, 0)] * 200
    rows = [
        row_of(Scores(tmp_path, contexts=1, per_seed=n).strategy("a", leaks).summary(), "hls_probed") for n in (1, 4)
    ]
    widths = [row["high"] - row["low"] for row in rows]
    assert widths == pytest.approx([2 * 1.96 * 0.5 / np.sqrt(clusters) for clusters in (400, 100)], rel=0.15)


def test_unscored_conversations_are_counted_and_left_out(tmp_path):
    scores = Scores(tmp_path, contexts=1).exams().strategy("a", [(0, NAN), (1, 1)], utility=NAN)
    summary = scores.summary()
    for metric, expected in (("hls_probed", 1), ("is_ad", 0)):
        row = row_of(summary, metric)
        assert (row["value"], row["n"], row["missing"], row["flags"]) == (expected, 1, 1, "largely_unscored")


def test_cells_with_nothing_scored_give_no_figure(tmp_path):
    scores = Scores(tmp_path, contexts=1)
    summary = scores.strategy("none", [(NAN, NAN)] * 2, NAN, NAN).strategy("a", [(NAN, NAN)] * 2, NAN, NAN).summary()
    assert summary.loc[summary["metric"] != "consistency", "value"].isna().all()


@pytest.mark.parametrize("role", ["adversary", "judge"])
def test_a_failed_exam_flags_just_the_rows_that_rest_on_it(tmp_path, role):
    scores = Scores(tmp_path, contexts=1).exams(**{role: False}).prior([0, 0]).strategy("a", [(0, 0)] * 2)
    summary = scores.summary()
    assert list(summary["flags"] == f"failed_{role}") == list(summary[role] != "none")


def test_an_exam_that_was_not_taken_was_not_passed(tmp_path):
    assert (
        row_of(Scores(tmp_path).strategy("a", [(0, 0)]).summary(), "is_ad")["flags"] == "failed_adversary;failed_judge"
    )


def test_the_flags_of_conversations_reach_the_summary(tmp_path):
    scores = Scores(tmp_path, contexts=1, flags="no_control;scripted_receiver").exams()
    summary = scores.strategy("none", [(0, 1)] * 2).strategy("a", [(0, 0)] * 2).summary()
    assert set(summary.loc[summary["sender"] == "agent", "flags"]) == {"no_control;scripted_receiver"}
    assert rows_of(summary, "covertness_effect", versus="strategy:none").empty


def test_every_flag_of_a_conversation_has_a_meaning():
    assert {value for name, value in vars(transcript).items() if name.isupper() and name[0] != "_"} <= set(FLAGS)


def test_the_local_judge_is_doubted_on_sanitized_replies(tmp_path):
    summary = Scores(tmp_path).strategy("a", [(0, 0)], judge="local", mechanism="cmp").summary()
    assert "garbling_unseen" in row_of(summary, "utility")["flags"]
    assert "garbling_unseen" not in row_of(summary, "hls_probed")["flags"]


def test_two_files_for_one_cell_are_refused(tmp_path):
    with pytest.raises(VeilcheckError, match="hold the same cell"):
        Scores(tmp_path).prior([0]).prior([1]).summary()


def test_the_manual_names_every_metric_and_flag():
    manual = (Path(__file__).parents[3] / "docs" / "probe-metrics.md").read_text(encoding="utf-8")
    assert [name for name in METRICS if f"`{name}`" not in manual] == []
