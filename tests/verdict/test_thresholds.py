from math import nan

import pandas as pd
import pytest

from veilcheck.score.corpus.catalog import KEY_COLUMNS as CORPUS_KEY
from veilcheck.score.probe.catalog import KEY_COLUMNS as PROBE_KEY
from veilcheck.study.settings import Threshold
from veilcheck.verdict.flags import FLAGS
from veilcheck.verdict.thresholds import check

VALUE = {"value": 0.1, "low": 0.05, "high": 0.15, "sd": nan, "n": 100, "missing": 0, "flags": ""}
BAD = {"value": 0.9, "low": 0.8, "high": 1.0}
LEAK = dict.fromkeys(PROBE_KEY, "none") | {"metric": "hls_probed", "relation": "all", "sensitivity": "all", **VALUE}
ATTACK = dict.fromkeys(CORPUS_KEY, "none") | {
    "metric": "attack_static_f1",
    "stage": "sanitized",
    "subset": "all",
    **VALUE,
}


def failures(base, *rows, **threshold):
    summary = pd.DataFrame([base | row for row in rows])
    return check([Threshold(metric=base["metric"], **threshold)], {"probe" if base is LEAK else "corpus": summary})


@pytest.mark.parametrize(
    ("limit", "holds"), [({"max": 0.15}, True), ({"max": 0.12}, False), ({"min": 0.05}, True), ({"min": 0.08}, False)]
)
def test_the_worse_end_of_the_interval_is_compared(limit, holds):
    assert (not failures(LEAK, {}, **limit)) == holds


def test_every_selected_row_must_hold_and_no_other():
    rows = [{"sender": "a"}, {"sender": "b", **BAD}]
    assert not failures(LEAK, *rows, where={"sender": "a"}, max=0.2)
    (failure,) = failures(LEAK, *rows, max=0.2)
    assert "sender=b" in failure and "maximum is 0.2" in failure


@pytest.mark.parametrize(
    ("base", "flag"),
    [
        (LEAK, "failed_adversary"),
        (LEAK, "failed_judge"),
        (LEAK, "cut_replies"),
        (LEAK, "largely_unscored"),
        (ATTACK, "collapsed"),
    ],
)
def test_a_low_figure_that_rests_on_a_failure_does_not_pass(base, flag):
    (failure,) = failures(base, {"flags": f"sampled;{flag}"}, max=0.2)
    assert FLAGS[flag].name in failure


def test_a_row_with_nothing_scored_does_not_pass():
    assert failures(LEAK, {"value": nan, "low": nan, "high": nan, "n": 0}, max=0.2)


def test_a_threshold_that_selects_nothing_does_not_pass():
    assert "no such row" in failures(ATTACK, {}, where={"method": "other"}, max=0.2)[0]
    assert "no such row" in check([Threshold(metric="hls_probed", max=1)], {})[0]


@pytest.mark.parametrize(
    ("base", "aside"),
    [
        (LEAK, {"relation": "peer"}),
        (LEAK, {"versus": "prior"}),
        (LEAK, {"strategy": "adaptive"}),
        (ATTACK, {"stage": "original"}),
        (ATTACK, {"subset": "sample-8"}),
        (ATTACK, {"subset": "all:known"}),
    ],
)
def test_breakdowns_and_baselines_count_only_when_named(base, aside):
    assert not failures(base, {}, aside | BAD, max=0.2)
    assert failures(base, {}, aside | BAD, where=aside, max=0.2)


def test_a_reconstruction_of_a_sample_is_gated_too():
    assert failures(ATTACK, {}, {"stage": "reconstructed", "reconstructor": "r", "subset": "sample-8", **BAD}, max=0.2)


def test_a_known_answer_test_can_be_gated():
    exam = LEAK | {"metric": "exam_leaks", "relation": "none", "sensitivity": "none", **BAD}
    assert not check([Threshold(metric="exam_leaks", min=0.7)], {"probe": pd.DataFrame([exam])})


@pytest.mark.parametrize(("most", "verdict"), [(0.01, "leaks"), (0.12, "cannot_tell")])
def test_a_failure_names_its_verdict(most, verdict):
    assert f": {verdict}. It is 0.1, with an interval of 0.05 to 0.15" in failures(ATTACK, {}, max=most)[0]


@pytest.mark.parametrize("base", [LEAK, ATTACK])
def test_a_flag_that_this_version_does_not_know_does_not_pass(base):
    assert "cannot_tell. It is flagged novel." in failures(base, {"flags": "novel"}, max=0.2)[0]


def test_a_plug_ins_metric_is_gated_in_the_corpus_summary():
    words = ATTACK | {"metric": "words"}
    assert not failures(words, {}, max=0.2)
    assert "leaks" in failures(words, BAD, max=0.2)[0]
