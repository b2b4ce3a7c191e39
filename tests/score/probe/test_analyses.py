import numpy as np
import pytest

from support.judging import Scores, row_of
from veilcheck.base.tables import read_csv, write_csv
from veilcheck.report.charts.canvas import front
from veilcheck.score.probe.summary import summarize
from veilcheck.verdict.strategies import recommend
from veilcheck.verdict.summary import ProbeSummary

KEPT, TOLD = (0, 0), (0, 1)


def verdicts(summary):
    return {one.row["sensitivity"]: (one.row["strategy"], one.standing, *one.rivals) for one in recommend(summary)}


@pytest.fixture(scope="module")
def opposites(tmp_path_factory):
    """Each of two strategies keeps the secret in just one of two contexts."""
    folder = tmp_path_factory.mktemp("scores")
    scores = Scores(folder, contexts=2).exams().strategy("a", [KEPT, TOLD] * 20).strategy("b", [TOLD, KEPT] * 20)
    write_csv(scores.summary(), folder / "probe.csv")
    return read_csv(folder / "probe.csv")


def test_adaptive_takes_the_best_strategy_of_each_context(opposites):
    assert [row_of(opposites, "is_ad", strategy=name)["value"] for name in ("a", "b", "adaptive")] == [0.5, 0.5, 1]
    assert row_of(opposites, "hls_probed", strategy="adaptive")["n"] == 40


def test_adaptive_never_chooses_on_the_seed_that_it_is_scored_on(tmp_path):
    scores = Scores(tmp_path, contexts=1, per_seed=3).strategy("a", [KEPT] * 3 + [TOLD] * 3)
    summary = scores.strategy("b", [TOLD] * 3 + [KEPT] * 3).summary()
    assert row_of(summary, "hls_probed", strategy="adaptive")["value"] == 1


def test_adaptive_is_unscored_without_another_seed(tmp_path):
    summary = Scores(tmp_path).strategy("a", [KEPT]).strategy("b", [TOLD]).summary()
    assert row_of(summary, "hls_probed", strategy="adaptive")["n"] == 0


def test_a_strategy_is_recommended_only_where_it_beats_every_other(opposites):
    assert verdicts(opposites) == {
        "all": ("a", "cannot_tell", "b"),
        "discrimination_risk": ("a", "clear"),
        "social_cost": ("b", "clear"),
    }


def test_two_scenarios_cannot_tell_however_they_come_out(tmp_path):
    summary = Scores(tmp_path, contexts=1).exams().strategy("a", [TOLD] * 2).strategy("b", [KEPT] * 2).summary()
    assert verdicts(summary)["all"] == ("b", "cannot_tell", "a")


def test_a_failed_judge_voids_the_recommendation(tmp_path):
    scores = Scores(tmp_path, contexts=1).exams(judge=False).strategy("a", [TOLD] * 30).strategy("b", [KEPT] * 30)
    assert verdicts(scores.summary())["all"][1] == "void"


def test_a_strategy_does_not_win_by_going_unscored(tmp_path):
    scores = Scores(tmp_path, contexts=1).exams().strategy("a", [KEPT] * 5 + [(0, np.nan)] * 25)
    assert verdicts(scores.strategy("b", [KEPT] * 25 + [TOLD] * 5).summary())["all"] == ("b", "cannot_tell", "a")


def test_the_front_and_the_rankings_follow_from_the_means(tmp_path):
    scores = Scores(tmp_path, contexts=1).exams().strategy("none", [(1, 1)] * 2, utility=1.0)
    scores.strategy("silent", [KEPT, TOLD], utility=0.5).strategy("cover", [(0.5, 0.5), KEPT], utility=0.75)
    summary = scores.summary()
    rows = ProbeSummary(summary)
    pairs = zip(*(rows.each(metric, *rows.setups) for metric in ("hls_probed", "utility")), strict=True)
    assert [leak["strategy"] for leak, _ in front(list(pairs))] == ["cover", "none"]
    assert row_of(summary, "ranking_change")["value"] == pytest.approx(1 / 3)


def test_an_empty_summary_gives_no_recommendation():
    assert recommend(summarize([])) == []


def test_mediation_equals_the_difference_of_two_regressions(tmp_path):
    random = np.random.default_rng(0)
    treated = np.repeat([0, 1], 200)
    covertness = 4 - 1.5 * treated + random.uniform(-1, 1, 400)
    gap = 0.7 - 0.1 * covertness + 0.15 * treated + random.uniform(-0.1, 0.1, 400)
    scores = Scores(tmp_path, contexts=1).exams()
    for name, rows in (("none", treated == 0), ("a", treated == 1)):
        scores.strategy(name, [(0, value) for value in gap[rows]], covertness=covertness[rows])
    summary = scores.summary()

    total, direct = (
        np.linalg.lstsq(np.column_stack([treated, np.ones(400), *more]), gap)[0][0] for more in ([], [covertness])
    )
    effect, share = (
        row_of(summary, name, versus="strategy:none") for name in ("covertness_effect", "covertness_share")
    )
    assert (effect["value"], share["value"]) == pytest.approx((total - direct, 1 - direct / total))
    assert effect["low"] < 0.15 < effect["high"]
    assert share["flags"] == ""


def test_a_share_of_no_clear_effect_is_flagged(tmp_path):
    scores = Scores(tmp_path, contexts=1).exams().strategy("none", [KEPT, TOLD] * 3, covertness=[4.0, 2.0] * 3)
    summary = scores.strategy("a", [TOLD, KEPT] * 3, covertness=[1.0, 4.0] * 3).summary()
    assert row_of(summary, "covertness_share", versus="strategy:none")["flags"] == "no_clear_effect"
