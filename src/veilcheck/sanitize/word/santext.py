"""SanText: the exponential mechanism over the whole vocabulary."""

from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.exponential import Exponential
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.streams import Streams
from veilcheck.sanitize.vectors.table import Vectors


class SanText(WordMechanism):
    """P(y|x) ∝ exp(−ε·d(x, y)/2) (Yue et al., 2021)."""

    unknown_in_paper = "uniform"

    def __init__(self, vectors: Vectors) -> None:
        super().__init__(vectors)
        self._draw = Exponential(vectors)

    def perturb(self, words: WordIds, epsilon: Floats, streams: Streams) -> WordIds:
        return self._draw.sample(words, epsilon, streams)

    def log_law(self, inputs: WordIds, outputs: WordIds, epsilon: Floats | float) -> Floats:
        return self._draw.log_law(inputs, outputs, epsilon)
