"""The baseline `random`: as many words as came in, whatever they were."""

from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.streams import Streams


class Uniform(WordMechanism):
    _entry_keys = ("repeats", "vectors")
    is_baseline = True
    needs_epsilon = False

    def perturb(self, words: WordIds, epsilon: Floats, streams: Streams) -> WordIds:
        # Drawn from the real words alone. `[unk]` is last.
        return streams.integers(len(self.vectors) - 1)
