import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from veilcheck.base.statistics import LARGELY_UNSCORED, estimate, median, sample_order


def frame(values, **columns):
    return pd.DataFrame({"id": [f"d{n}" for n in range(len(values))], "value": values, "status": "ok", **columns})


@pytest.mark.parametrize("size", [200, 1500, 20_000])
def test_the_interval_of_a_mean_matches_the_closed_form_at_any_size(size):
    values = np.random.default_rng(size).normal(3, 2, size)
    found = estimate(frame(values))
    assert found.value == pytest.approx(values.mean())
    assert found.high - found.low == pytest.approx(2 * 1.96 * stats.sem(values), rel=0.1)


def test_intervals_hold_the_truth_about_95_times_in_100():
    random = np.random.default_rng(0)
    intervals = [estimate(frame(random.normal(size=80))) for _ in range(150)]
    assert 0.89 <= np.mean([found.low <= 0 <= found.high for found in intervals]) < 1


def test_pairing_cancels_what_both_sides_share():
    shared = np.random.default_rng(0).normal(0, 100, 50)
    found = estimate(frame(shared + 1), versus=frame(shared))
    assert (found.value, found.low, found.high) == pytest.approx((1, 1, 1))


def test_a_difference_uses_only_what_both_sides_scored():
    found = estimate(frame([1.0, 1.0, 50.0]), versus=frame([0.0, 0.0, 0.0], status=["ok", "ok", "refused"]))
    assert (found.value, found.n, found.missing) == (1, 2, 1)


def test_repeats_give_a_deviation_and_do_not_narrow_the_interval():
    values = np.random.default_rng(0).normal(size=40)
    once = estimate(frame(values))
    thrice = estimate(pd.concat([frame(values + shift, repeat=shift + 1) for shift in (-1, 0, 1)]))
    assert (thrice.low, thrice.high, thrice.sd, thrice.n) == pytest.approx((once.low, once.high, 1, 120))
    assert np.isnan(once.sd)


def test_no_leak_in_ten_is_not_proof_of_none():
    found = estimate(frame([0.0] * 10), bounds=(0, 1))
    assert found.high == pytest.approx(stats.binomtest(0, 10).proportion_ci().high)


@pytest.mark.parametrize(("failed", "flagged"), [(0, False), (2, False), (3, True), (20, True)])
def test_losing_more_than_a_tenth_is_flagged(failed, flagged):
    row = estimate(frame([1.0] * 20, status=["refused"] * failed + ["ok"] * (20 - failed))).row()
    assert (row["n"], row["missing"], row["flags"]) == (20 - failed, failed, LARGELY_UNSCORED * flagged)
    assert np.isnan(row["value"]) == (failed == 20)


@given(st.lists(st.tuples(st.integers(-50, 50), st.integers(1, 4)), min_size=1, max_size=12))
def test_a_weighted_median_is_the_median_of_the_repeated_values(pairs):
    values, weights = np.array(pairs, float).T
    assert median(frame(values), weights[None])[0] == np.median(np.repeat(values, weights.astype(int)))


def test_a_sample_depends_neither_on_row_order_nor_on_other_ids():
    ids = [f"d{n}" for n in range(30)]
    order = sample_order(ids)
    assert order != ids
    assert sample_order(reversed(ids)) == order
    assert sample_order(ids[:10]) == [name for name in order if name in ids[:10]]
