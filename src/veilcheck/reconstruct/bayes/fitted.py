"""The channel of a mechanism with no closed form, fitted to simulated pairs.

ln P(y|x) is taken to be θ·f(x, y) + c(y), for features f of the words' distance and their distances from the table's
centre. θ is fitted by asking which input gave each simulated output, so that no sum over outputs is ever needed.
"""

from typing import NamedTuple

import numpy as np

from veilcheck.reconstruct.bayes.channel import Geometry
from veilcheck.reconstruct.bayes.prior import even_sample, table_frequencies
from veilcheck.reconstruct.bayes.tally import Tallies, simulate
from veilcheck.sanitize.arrays import Floats, Matrix, WordIds
from veilcheck.sanitize.mechanism import WordMechanism

_PAIRS = 1200
_NEAR_RIVALS, _FAR_RIVALS = 32, 160
_UNKNOWN_SHARE = 0.03
_RIDGE = 1e-6
_TALLY_SHARES = np.array([0, 0.03, 0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 0.997])


class _Fit(NamedTuple):
    theta: Matrix
    log_marginal: Floats
    """ln P(y) when inputs come from the simulation's own distribution."""
    tally_share: float = 0.0


class FittedChannel:
    common_words = 2048

    def __init__(self, mechanism: WordMechanism, seed: int) -> None:
        self._mechanism, self._seed = mechanism, seed
        vectors = mechanism.vectors
        self._tallies = Tallies(mechanism, seed)
        spread = np.sqrt(vectors.matrix.var(axis=0).sum())
        self._geometry = Geometry(vectors.matrix / (spread or 1))
        self._radii = np.sqrt(self._geometry.squared_radii)
        self._frequencies = table_frequencies(len(vectors))
        if vectors.unknown >= 0:
            self._frequencies[vectors.unknown] += _UNKNOWN_SHARE
            self._frequencies /= self._frequencies.sum()
        self._far, counts = np.unique(even_sample(self._frequencies, _FAR_RIVALS), return_counts=True)
        self._far_weights = counts / _FAR_RIVALS
        self._fits: dict[float, _Fit] = {}

    def near(self, outputs: WordIds, epsilon: float) -> WordIds:
        return self._tallies.near(outputs, epsilon)

    def log_likelihood(self, inputs: WordIds, outputs: WordIds, epsilon: float) -> Floats:
        if epsilon not in self._fits:
            self._fits[epsilon] = self._fit(epsilon)
        fit = self._fits[epsilon]
        smooth = self._smooth_law(fit, inputs, outputs)
        if not (tally := self._tallies.at(epsilon)):
            return smooth
        return np.asarray(np.log((1 - fit.tally_share) * np.exp(smooth) + fit.tally_share * tally.law(inputs, outputs)))

    def _smooth_law(self, fit: _Fit, inputs: WordIds, outputs: WordIds) -> Floats:
        features, log_weights = self._rivals(outputs)
        total = _log_sum(np.tensordot(fit.theta, features, 1) + log_weights)
        scores = np.tensordot(fit.theta, self._features(inputs, outputs), 1)
        return np.asarray(np.minimum(scores + (fit.log_marginal[outputs] - total[:, None]), 0))

    def _features(self, inputs: WordIds, outputs: WordIds) -> Matrix:
        squares = self._geometry.squared_distances(inputs, outputs)
        radius, same = self._radii[inputs], (inputs == outputs).astype(np.float32)
        terms = (squares, np.sqrt(squares), squares * self._radii[outputs], radius, radius**2, same, same * radius)
        is_next = outputs == self._tallies.neighbours[inputs, min(1, len(self._radii) - 1)]  # Vickrey favours it.
        return np.stack(np.broadcast_arrays(*terms, is_next))

    def _rivals(self, outputs: WordIds) -> tuple[Matrix, Floats]:
        """Features and log weights of inputs that stand for the whole table: the nearest, and a sample of the rest."""
        near = self._tallies.neighbours[outputs[:, 0], :_NEAR_RIVALS]
        counted = (near[:, :, None] == self._far).any(axis=1)
        weights = np.hstack([self._frequencies[near], np.where(counted, 0, self._far_weights)])
        features = np.concatenate([self._features(near, outputs), self._features(self._far[None], outputs)], axis=2)
        with np.errstate(divide="ignore"):
            return features, np.log(weights)

    def _fit(self, epsilon: float) -> _Fit:
        inputs = even_sample(self._frequencies, _PAIRS)[:, None]
        outputs = simulate(self._mechanism, inputs[:, 0], epsilon, self._seed)[:, None]
        features, log_weights = self._rivals(outputs)
        true = self._features(inputs, outputs)
        # The true input joins its rivals, or a far one could be given a probability above 1.
        is_near = (self._tallies.neighbours[outputs[:, 0], :_NEAR_RIVALS] == inputs).any(axis=1, keepdims=True)
        log_weights = np.hstack([log_weights, np.where(is_near, -np.inf, np.log(self._frequencies[inputs]))])
        theta = _conditional_logit((np.concatenate([features, true], axis=2) - true).astype(np.float64), log_weights)
        tally = self._tallies.at(epsilon)
        seen = (
            tally.shares @ self._frequencies if tally else np.bincount(outputs[:, 0], None, len(self._radii)) / _PAIRS
        )
        fit = _Fit(theta.astype(np.float32), np.log((seen + self._frequencies) / 2))
        if not tally:
            return fit
        smooth, counted = np.exp(self._smooth_law(fit, inputs, outputs)), tally.law(inputs, outputs)
        held_out = np.log((1 - _TALLY_SHARES) * smooth + _TALLY_SHARES * counted + 1e-300).sum(axis=0)
        return fit._replace(tally_share=float(_TALLY_SHARES[held_out.argmax()]))


def _conditional_logit(leads: Floats, log_weights: Floats) -> Floats:
    """The θ that makes true inputs likeliest. `leads[:, i, j]` is rival j's features less those of pair i's input."""
    from scipy.optimize import minimize

    count = leads.shape[1]

    def chances(theta: Floats) -> tuple[Floats, Floats]:
        scores = np.tensordot(theta, leads, 1) + log_weights
        totals = _log_sum(scores)
        return totals, np.exp(scores - totals[:, None])

    def loss(theta: Floats) -> tuple[float, Floats]:
        totals, shares = chances(theta)
        return totals.mean() + _RIDGE * theta @ theta / 2, np.tensordot(leads, shares, 2) / count + _RIDGE * theta

    def curvature(theta: Floats) -> Floats:
        weighted = leads * chances(theta)[1]
        means = weighted.sum(axis=2)
        spread = np.tensordot(weighted, leads, ((1, 2), (1, 2))) - means @ means.T
        return np.asarray(spread / count + _RIDGE * np.eye(len(theta)))

    options = {"initial_trust_radius": 10.0, "gtol": 1e-5, "maxiter": 50}
    return np.asarray(
        minimize(loss, np.zeros(len(leads)), jac=True, hess=curvature, method="trust-exact", options=options).x
    )


def _log_sum(scores: Floats) -> Floats:
    top = scores.max(axis=1)
    return np.asarray(top + np.log(np.exp(scores - top[:, None]).sum(axis=1)))
