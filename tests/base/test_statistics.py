import numpy as np
import pytest
from scipy import stats

from veilcheck.base.statistics import LARGELY_UNSCORED, Observations, difference, estimate, mean, sample_order
from veilcheck.score.corpus.observations import median


def observed(values, repeats=1, statistic=mean, **columns):
    size = len(values) // repeats
    positions = np.tile(np.arange(size), repeats)
    usual = {"position": positions, "cluster": positions, "repeat": np.arange(len(values)) // size}
    usual |= {"value": np.array(values), "weight": np.ones(len(values)), "ok": np.ones(len(values), bool)}
    return Observations(usual | {name: np.array(column) for name, column in columns.items()}, statistic)


@pytest.mark.parametrize("size", [200, 1500, 20_000])
def test_the_interval_of_a_mean_matches_the_closed_form_at_any_size(size):
    values = np.random.default_rng(size).normal(3, 2, size)
    found = estimate([observed(values)])
    assert found.value == pytest.approx(values.mean())
    assert found.high - found.low == pytest.approx(2 * 1.96 * stats.sem(values), rel=0.1)


def test_intervals_hold_the_truth_about_95_times_in_100():
    random = np.random.default_rng(0)
    intervals = [estimate([observed(random.normal(size=80))]) for _ in range(150)]
    assert 0.89 <= np.mean([found.low <= 0 <= found.high for found in intervals]) < 1


def test_pairing_cancels_what_both_sides_share():
    shared = np.random.default_rng(0).normal(0, 100, 50)
    found = difference(observed(shared + 1), observed(shared))
    assert (found.value, found.low, found.high) == pytest.approx((1, 1, 1))


def test_a_difference_uses_only_what_both_sides_scored():
    found = difference(observed([1.0, 1.0, 50.0]), observed([0.0, 0.0, 0.0], ok=[True, True, False]))
    assert (found.value, found.n, found.missing) == (1, 2, 1)


def test_repeats_give_a_deviation_and_do_not_narrow_the_interval():
    values = np.random.default_rng(0).normal(size=40)
    once = estimate([observed(values)])
    thrice = estimate([observed(np.concatenate([values - 1, values, values + 1]), repeats=3)])
    assert (thrice.low, thrice.high, thrice.sd, thrice.n) == pytest.approx((once.low, once.high, 1, 120))
    assert np.isnan(once.sd)


def test_no_leak_in_ten_is_not_proof_of_none():
    found = estimate([observed([0.0] * 10)], bounds=(0, 1))
    assert found.high == pytest.approx(stats.binomtest(0, 10).proportion_ci().high)


@pytest.mark.parametrize(("failed", "flagged"), [(0, False), (2, False), (3, True), (20, True)])
def test_losing_more_than_a_tenth_is_flagged(failed, flagged):
    row = estimate([observed([1.0] * 20, ok=np.arange(20) >= failed)]).record()
    assert (row["n"], row["missing"], row["flags"]) == (20 - failed, failed, LARGELY_UNSCORED * flagged)
    assert np.isnan(row["value"]) == (failed == 20)


def test_copies_within_a_cluster_do_not_narrow_the_interval():
    values = np.random.default_rng(0).normal(size=30)
    once, copied = estimate([observed(values)]), estimate([observed(values.repeat(4), cluster=np.arange(120) // 4)])
    assert (copied.low, copied.high) == pytest.approx((once.low, once.high))


@pytest.mark.parametrize("size", [5, 300, 1500])
@pytest.mark.parametrize(("fast", "plain"), [(mean, np.mean), (median, np.median)])
def test_a_statistic_equals_numpys_on_each_resample(fast, plain, size):
    def on_drawn_values(columns, resamples):
        return np.array(
            [plain(columns["value"].repeat(row[resamples.groups].astype(int))) for row in resamples.weights]
        )

    values = np.random.default_rng(0).lognormal(size=2 * size)
    assert observed(values, 2, fast).draws == pytest.approx(observed(values, 2, on_drawn_values).draws)


def test_a_sample_depends_neither_on_row_order_nor_on_other_ids():
    ids = [f"d{n}" for n in range(30)]
    order = sample_order(ids)
    assert order != ids
    assert sample_order(reversed(ids)) == order
    assert sample_order(ids[:10]) == [name for name in order if name in ids[:10]]
