"""1-Diffractor: noise on a word's place in a list of the whole vocabulary."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from veilcheck.base.tokens import is_stop_word
from veilcheck.sanitize.arrays import Floats, WordIds
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.streams import Streams
from veilcheck.sanitize.vectors.remaining import Remaining
from veilcheck.sanitize.vectors.table import Vectors

_RADIUS = 5
_MOVES = np.arange(1 - _RADIUS, _RADIUS)


class Diffractor(WordMechanism):
    """1-Diffractor (Meisenbacher et al., 2024), on `lists` greedy nearest-neighbour chains from evenly spaced words."""

    metric = "the largest gap between the two words' places over the lists, which bounds nothing in vector distance"
    passed_in_paper = "Tokens that the table lacks, punctuation and stop words"

    def __init__(
        self,
        vectors: Vectors,
        *,
        variant: Annotated[Literal["geometric", "tem"], Field(description="the law of a move.")] = "geometric",
        lists: Annotated[int, Field(ge=1, le=64, description="the number of word lists.")] = 5,
    ) -> None:
        super().__init__(vectors)
        self._variant = variant
        self._last = len(vectors) - 1
        (self.lists,) = vectors.derive("word lists", lists, lambda: (_chains(vectors, lists),))
        self._places = np.argsort(self.lists, axis=1)

    def perturb(self, words: WordIds, epsilon: Floats, streams: Streams) -> WordIds:
        chosen = streams.integers(len(self.lists))
        move = self._geometric_move if self._variant == "geometric" else self._tem_move
        return np.asarray(self.lists[chosen, move(self._places[chosen, words], epsilon, streams)])

    def distance(self, first: WordIds, second: WordIds) -> Floats:
        return np.asarray(np.max([abs(places[first] - places[second]) for places in self._places], axis=0), np.float64)

    def log_law(self, inputs: WordIds, outputs: WordIds, epsilon: Floats | float) -> Floats:
        law = self._geometric_law if self._variant == "geometric" else self._tem_law
        each = [law(places[inputs], places[outputs], np.asarray(epsilon, np.float64)) for places in self._places]
        return np.asarray(np.logaddexp.reduce(each, axis=0) - np.log(len(each)))

    def passes(self, token: str) -> bool:
        return super().passes(token) or (self.vectors.unknown < 0 and is_stop_word(token))

    def _geometric_move(self, places: WordIds, epsilon: Floats, streams: Streams) -> WordIds:
        # The difference of two geometric variables has P(k) = tanh(ε/2)·exp(−ε|k|).
        steps = np.floor(streams.exponential(2) / epsilon[:, None])
        return np.asarray(np.clip(places + steps[:, 0] - steps[:, 1], 0, self._last), np.int64)

    def _geometric_law(self, start: WordIds, end: WordIds, epsilon: Floats) -> Floats:
        at_an_end = (end == 0) | (end == self._last)  # It collects the whole tail beyond it.
        share = np.where(at_an_end, -np.logaddexp(0, -epsilon), np.log(np.tanh(epsilon / 2)))
        return np.asarray(share - epsilon * abs(end - start))

    def _tem_weights(self, places: WordIds, epsilon: Floats) -> Floats:
        """Each near move's weight above that of a far place, and last that weight summed over the whole list."""
        places, epsilon = (each[..., None] for each in np.broadcast_arrays(places, epsilon))
        far = np.exp(-epsilon * _RADIUS / 2)
        inside = (places + _MOVES >= 0) & (places + _MOVES <= self._last)
        return np.concatenate([inside * (np.exp(-epsilon * abs(_MOVES) / 2) - far), far * (self._last + 1)], axis=-1)

    def _tem_move(self, places: WordIds, epsilon: Floats, streams: Streams) -> WordIds:
        choice = streams.choose(self._tem_weights(places, epsilon))
        return np.where(choice < len(_MOVES), places + _MOVES[0] + choice, streams.integers(self._last + 1))

    def _tem_law(self, start: WordIds, end: WordIds, epsilon: Floats) -> Floats:
        total = self._tem_weights(start, epsilon).sum(axis=-1)
        return np.asarray(-epsilon * np.minimum(abs(end - start), _RADIUS) / 2 - np.log(total))


def _chains(vectors: Vectors, count: int) -> WordIds:
    neighbours, _ = vectors.neighbours()
    chains = np.empty((count, len(vectors)), np.int64)
    for number, chain in enumerate(chains):
        remaining = Remaining(vectors, neighbours)
        chain[0] = number * len(vectors) // count
        remaining.take(chain[:1])
        for place in range(1, len(chain)):
            chain[place] = remaining.take_nearest(chain[place - 1], 1)[0]
    return chains
