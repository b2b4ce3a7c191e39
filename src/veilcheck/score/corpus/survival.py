"""Which of the values that are sought a stage's texts hold, and how many chance would put there."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from veilcheck.base.matching import Matcher, distinctive_forms, pieces, whole_forms
from veilcheck.base.settings import NONE
from veilcheck.base.statistics import Floats
from veilcheck.base.tokens import UNKNOWN
from veilcheck.score.corpus.chance import deal_words
from veilcheck.score.corpus.metric import StageTexts

if TYPE_CHECKING:
    import pandas as pd

_TIMES_CHANCE = 3
_LEAST_LUCK = 1e-6
_FEWEST_WORDS = 1000
"""Of a vocabulary, so that a placeholder is no large share of a few short texts' words."""
_DECOYS, _TIMES_DECOYS = 5, 2
"""Decoys of each value, and the factor on their hits. The likeliest decoys are real values, and so are left out."""


class Tally(NamedTuple):
    """For each text: how many identifiers it keeps, of how many, and how many it would hold by chance."""

    kept: Floats
    totals: Floats
    lucky: Floats

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(np.add, self, other))

    @property
    def share(self) -> float:
        return float(self.kept.sum() / max(1, self.totals.sum()))

    def observe(self, stage: StageTexts, metric: str, **columns: Any) -> "pd.DataFrame":
        """A text counts in full for the test once it holds well over its chance, so one name among hidden ones does."""
        kept, totals, lucky = self
        chance = min(1, lucky.sum() / max(1, totals.sum()))
        telling = np.ceil(_TIMES_CHANCE * lucky).clip(1)
        surprise = -np.log(lucky.clip(_LEAST_LUCK, 1 / np.e))
        test = {"test_value": np.minimum(kept / telling, 1), "test_mean": lucky / telling, "test_weight": surprise}
        return stage.observe(metric, NONE, value=kept / totals.clip(1), weight=totals, chance=chance, **test, **columns)


class MadeUp(NamedTuple):
    """Words that a text has and its original lacks. Only such a word can be an identifier by chance."""

    counts: Floats
    share_of_words: float
    share_of_vocabulary: float

    @classmethod
    def of(cls, rows: Sequence[Any]) -> "MadeUp":
        counts, total, new, vocabulary = [], 0, set[str](), set[str]()
        for row in rows:
            words = set(row.folded.split()) - {UNKNOWN}
            lacking = words.difference(row.folded_original.split())
            counts.append(len(lacking))
            total += len(words)
            new |= lacking
            vocabulary |= words
        return cls(np.array(counts, float), sum(counts) / max(1, total), len(new) / max(_FEWEST_WORDS, len(vocabulary)))

    @property
    def doubt(self) -> float:
        """Hits to allow for where none was seen: next to none for a few placeholders, and one if all words are new."""
        return self.share_of_vocabulary**2

    def spread(self, hits: float) -> Floats:
        """Hits in the whole corpus, shared among the texts by their made-up words."""
        return np.asarray(hits * self.counts / max(1, self.counts.sum()))


class Search:
    """Seeks all values in all texts, as published and as tokens: 555-0142 is in "555 0142"."""

    def __init__(
        self,
        rows: Sequence[Any],
        values: Iterable[str],
        made_up: MadeUp,
        forms: Callable[[str], Iterable[str]] = whole_forms,
    ) -> None:
        matcher = Matcher(values, forms)
        self._made_up, self._exposures = made_up, made_up.counts + 1
        self.found, self.strays = [], []
        self._stray_counts, self._excluded = Counter[str](), Counter[str]()
        for row, exposure in zip(rows, self._exposures, strict=True):
            found, held = matcher.find(row.written, row.text), matcher.find(row.raw, row.original)
            self.found.append(found)
            self.strays.append(found - held)
            self._stray_counts.update(found - held)
            self._excluded.update(dict.fromkeys(held, exposure))

    def tally(self, sought: Sequence[Collection[str]], telling: Collection[str] = ()) -> Tally:
        """A value comes by chance as often as it turns up, for each made-up word, in texts whose original lacks it.

        That is no chance for those that are `telling`, which leak there too: see `strays_by_chance`.
        """
        exposures, strays = self._exposures, self._stray_counts
        kept = np.array([len(found.intersection(own)) for found, own in zip(self.found, sought, strict=True)], float)
        totals, total = np.array(list(map(len, sought)), float), exposures.sum()
        strayed = {value for value in chain.from_iterable(sought) if value in strays and value not in telling}
        rates = {value: strays[value] / (total - self._excluded[value]) for value in strayed}
        lucky = exposures * np.array([sum(rates.get(value, 0) for value in own) for own in sought])
        # Values that turn up nowhere else are together as likely as those that turn up once (Good and Turing), and a
        # little more, as far as the texts are made up.
        once = sum(strays[value] == 1 for value in strayed)
        unseen = (once + self._made_up.doubt) / max(1, len(sought))
        chances = exposures * totals
        return Tally(kept, totals, lucky + unseen * chances / max(1, chances.sum()))


def strays_by_chance(rows: Sequence[Any], values: Collection[str], made_up: MadeUp, seed: int) -> Floats:
    """How many of other rows' values each text would hold by chance.

    Made-up names and numbers hit a real one as often as a decoy, which has the start of one value and the end of
    another. Text that is mostly made up holds them as often as its words do when dealt anew.
    """
    if not values or not made_up.counts.any():
        return np.zeros(len(rows))
    generator = np.random.default_rng(seed)
    cuts = [cut for cut in map(pieces, sorted(values)) if cut]
    decoys = Counter(
        "".join([*cut[:-1], cuts[other][-1]] if len(cut) > 1 else cut[0][::-1])
        for _ in range(_DECOYS)
        for cut, other in zip(cuts, generator.permutation(len(cuts)), strict=True)
    )
    real = Matcher(values, distinctive_forms)
    fakes = Matcher(decoys.keys() - set(map("".join, cuts)), distinctive_forms)
    hits = sum(decoys[one] for row in rows for one in fakes.find(row.text) - fakes.find(row.original)) / _DECOYS
    if made_up.share_of_words < 0.5:
        return made_up.spread(_TIMES_DECOYS * hits + made_up.doubt)
    dealt = deal_words([row.text for row in rows], generator)
    return made_up.spread(1 + max(_TIMES_DECOYS * hits, sum(len(real.find(text)) for text in dealt)))
