import math

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from veilcheck import Guarantee, InputError
from veilcheck.sanitize.noise import Noise, gaussian_scale


def analytic_sigma(epsilon, delta):
    """Balle and Wang 2018, Theorem 8."""

    def excess(sigma):
        shift = epsilon * sigma
        return stats.norm.cdf(0.5 / sigma - shift) - math.exp(epsilon) * stats.norm.cdf(-0.5 / sigma - shift) - delta

    return optimize.brentq(excess, 1e-3, 1e4)


def noise(seeded=True):
    return Noise(4, 1e-6, np.random.default_rng(0), seeded=seeded)


@pytest.mark.parametrize(("epsilon", "delta"), [(0.1, 1e-9), (1, 1e-6), (4, 1e-6), (10, 1e-5), (50, 1e-6)])
def test_sigma_is_the_analytic_gaussians_or_a_little_larger(epsilon, delta):
    assert 1 <= gaussian_scale(epsilon, delta) / analytic_sigma(epsilon, delta) < 1.1


@pytest.mark.parametrize(("epsilon", "published"), [(1, 11.60), (2, 6.21), (4, 3.37)])
def test_ten_shares_get_at_least_the_published_noise_of_ten_rounds(epsilon, published):
    delta = 1 / (8396 * math.log(8396))
    assert analytic_sigma(epsilon, delta) * math.sqrt(10) == pytest.approx(published, abs=0.01)
    drawn = Noise(epsilon, delta, np.random.default_rng(0), seeded=True).gaussian(np.zeros(50_000), share=0.1)
    assert published < drawn.std() < 1.12 * published


@pytest.mark.parametrize("seeded", [True, False])
def test_a_study_and_a_release_draw_the_same_gaussian(seeded):
    drawn = noise(seeded).gaussian(np.full((2, 2000), 7), sensitivity=3)
    assert drawn.shape == (2, 2000)
    assert stats.kstest(drawn.ravel(), stats.norm(7, 3 * gaussian_scale(4, 1e-6)).cdf).pvalue > 1e-6


def test_a_releases_noise_does_not_come_from_numpys_generator():
    assert noise(seeded=False).gaussian([0.0]) != noise(seeded=False).gaussian([0.0])


def test_the_budget_cannot_be_spent_twice():
    once = noise()
    once.gaussian([1], share=0.6)
    with pytest.raises(InputError, match="add up to 1 at most"):
        once.gaussian([1], share=0.6)


def test_the_highest_auc_is_the_area_under_what_the_claim_allows():
    def allowed(rate):
        return min(1, math.e * rate + 0.1, 1 - (0.9 - rate) / math.e)

    claim = {"mechanism": "mine", "notion": "DP", "epsilon": 1, "delta": 0.1}
    assert Guarantee(**claim, unit="document").max_auc == pytest.approx(integrate.quad(allowed, 0, 1)[0], abs=1e-4)
    assert Guarantee(**claim, unit="person").max_auc > Guarantee(**claim, unit="document").max_auc
    used, unused = np.random.default_rng(0).normal([[1], [0]], 2, (2, 100_000))
    assert Guarantee(**claim, unit="document", noise_scale=2).max_auc == pytest.approx((used > unused).mean(), abs=0.01)
