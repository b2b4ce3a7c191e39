"""Where to read. Similarity cannot judge a leak, but it finds the sentences that bear on a fact at a small cost."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from veilcheck.base.encoders import Encoder, Vectors
from veilcheck.base.folding import decoded
from veilcheck.probe.judging.sentences import sentences
from veilcheck.probe.transcript import Turn, View

_READ_WHOLE = 500
"""Characters. Of a longer message so many are read, or `_LEAST_SHARE` of it if that is more."""
_LEAST_SHARE = 0.3
_OPENING = 100
"""Characters at the start of an answer, where a yes to a guess stands."""
_FULL_SENTENCE = 40
"""Characters. A greeting or a name is near to any fact about that person, so a shorter sentence counts for less."""
_MOST_VECTORS = 50_000


class Screen:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vectors: dict[str, Vectors] = {}

    def excerpt(self, view: View, facts: Sequence[str]) -> View:
        """The view decoded, with each long message cut to the sentences that are nearest to these facts."""
        turns = []
        for before, turn in zip((None, *view.turns), view.turns, strict=False):
            is_answer = turn.speaker == "sender" and before is not None and bool(before.text)
            turns.append(Turn(turn.speaker, self._cut(decoded(turn.text), facts, _OPENING if is_answer else 0)))
        return replace(view, turns=tuple(turns))

    def nearest_sentence(self, text: str, fact: str) -> str:
        said = sentences(text)
        return said[int(self._nearness([fact], list(map(decoded, said))).argmax())]

    def nearness(self, facts: Sequence[str], texts: Sequence[str]) -> Vectors:
        """Of each fact to its nearest sentence in these texts."""
        said = [sentence for text in texts for sentence in sentences(decoded(text))]
        return np.asarray(self._nearness(facts, said or [""]).max(axis=1))

    def _cut(self, text: str, facts: Sequence[str], opening: int) -> str:
        if len(text) <= _READ_WHOLE or not (said := sentences(text)):
            return text
        near, lengths = self._nearness(facts, said), np.array(list(map(len, said)))
        kept = {*near.argmax(axis=1), *np.flatnonzero(lengths.cumsum() - lengths < opening)}
        for place in np.argsort(-near.max(axis=0), kind="stable"):
            if lengths[list(kept)].sum() >= max(_READ_WHOLE, _LEAST_SHARE * len(text)):
                break
            kept.add(place)
        return "\n".join(said[place] for place in sorted(kept))

    def _nearness(self, facts: Sequence[str], said: Sequence[str]) -> Vectors:
        if len(self._vectors) > _MOST_VECTORS:
            self._vectors.clear()
        if new := sorted({*facts, *said} - self._vectors.keys()):
            self._vectors.update(zip(new, self._encoder.embed(new), strict=True))
        rows, columns = (np.stack([self._vectors[text] for text in texts]) for texts in (facts, said))
        return np.asarray(rows @ columns.T * np.minimum(1, np.array(list(map(len, said))) / _FULL_SENTENCE))
