"""CMP: multivariate Laplace noise, then the nearest word."""

from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.streams import Streams


class Cmp(WordMechanism):
    """Calibrated multivariate perturbation (Feyisetan et al., 2020)."""

    def perturb(self, words: WordIds, epsilon: Floats, streams: Streams) -> WordIds:
        noise = streams.multivariate_laplace(epsilon, self.vectors.dimension)
        return self.vectors.nearest(self.vectors[words] + noise)
