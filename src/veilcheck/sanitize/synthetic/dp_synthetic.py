"""`dp_synthetic` (after DP-KPS, arXiv 2502.13193): noisy counts of words by label, and texts written from them."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from veilcheck.base.matching import Matcher
from veilcheck.base.parts import Needs
from veilcheck.base.settings import StudyPath
from veilcheck.base.tokens import tokenize
from veilcheck.llm.writer import Writer
from veilcheck.sanitize.arrays import Floats
from veilcheck.sanitize.mechanism import CorpusMechanism, Labelled
from veilcheck.sanitize.noise import Noise
from veilcheck.sanitize.synthetic.vocabulary import CASED_MODEL, vocabulary, weight_of

_LABEL_WEIGHT = 0.2
"""What a document adds to its label's count. Its words share the rest of a norm of 1."""
_GRID = 2.0**-20
"""A unit's values are rounded down to multiples of this, so that their sums are exact."""
_CLEAR_TOTAL, _CLEAR_CELL = 3, 4
"""In standard deviations of the noise: what keeps a word, in all labels together or in one."""
_DOUBTFUL = 6
"""In the same measure, the count at which a word's leaning to a label is half believed."""
_FAVOURED_SHARE, _TELLING_SHARE = 0.6, 0.54
"""Of a text's length: the words that it is given, and those of them that tell its label apart from the others."""
_PREAMBLE = re.compile(r"\A.*:\n\n")
_TOKENS_A_WORD = 1.6
_UNITS_FOR_A_SIGMA = 400

Description = Annotated[
    str, Field(min_length=1, description='what one text is, in public words, such as "a review of a restaurant".')
]
Vocabulary = Annotated[
    StudyPath | None, Field(description="a public list of the words to count, in place of common English ones.")
]
Words = Annotated[int, Field(ge=5, le=1000, strict=True, description="about how many words a text should have.")]


class DpSynthetic(CorpusMechanism):
    notion = "(ε, δ)-differential privacy"
    exempt = (
        "The vocabulary, the labels, the description and the number of texts count as public. What holds for many, "
        "such as the corpus's topics and its rough size, is not hidden.",
    )
    needs_epsilon = True
    memory_mb = 300
    _needs_llm = _is_proved = True

    def __init__(
        self, llm: Writer, *, description: Description = "a text", vocabulary: Vocabulary = None, words: Words = 50
    ) -> None:
        self._llm, self._description, self._list, self._length = llm, description, vocabulary, words

    @classmethod
    def needs(cls, settings: Mapping[str, Any]) -> Needs:
        return Needs(() if settings.get("vocabulary") else (CASED_MODEL,), cls.memory_mb)

    @classmethod
    def check_files(cls, settings: Mapping[str, Any]) -> None:
        if isinstance(path := settings.get("vocabulary"), Path) and path.exists():
            vocabulary(path, ())

    def fewest_units(self, scale: float) -> int:
        return math.ceil(_UNITS_FOR_A_SIGMA * scale * len(self._labels))

    def summarize(self, units: Sequence[Sequence[Labelled]], noise: Noise) -> dict[str, Any]:
        """The noisy count of each label, and by label those of each word that stands clear of the noise."""
        noisy = noise.gaussian(self.count(units))
        words = noisy[:, :-1]
        is_clear = words.sum(axis=0) > _CLEAR_TOTAL * noise.scale * math.sqrt(len(words))
        is_clear |= words.max(axis=0) > _CLEAR_CELL * noise.scale
        kept = {word: words[:, column].tolist() for word, column in self._columns.items() if is_clear[column]}
        return {"scale": noise.scale, "labels": noisy[:, -1].tolist(), "words": kept}

    def count(self, units: Sequence[Sequence[Labelled]]) -> Floats:
        """Labels by words, and a last column for the label itself. Each unit adds a norm of 1 at most."""
        counts = np.zeros((len(self._labels), len(self._columns) + 1))
        for unit in units:
            own: dict[tuple[int, int], float] = defaultdict(float)
            for text, label in unit:
                row = self._labels.index(label)
                for column, value in self._vector(text).items():
                    own[row, column] += value
            norm = max(1, math.hypot(*own.values())) * (1 + _GRID)  # The margin outweighs any error of rounding.
            for cell, value in own.items():
                counts[cell] += math.floor(value / norm / _GRID) * _GRID
        return counts

    def write(self, summary: dict[str, Any], generators: Sequence[np.random.Generator]) -> list[Labelled | None]:
        words, scale = list(summary["words"]), summary["scale"]
        counts = np.reshape(list(summary["words"].values()), (len(words), len(self._labels))).T.clip(0)
        telling, shares = _telling(counts, scale), np.clip(summary["labels"], 0, None) + _GRID
        labels, lists = [], []
        for random in generators:
            row = random.choice(len(shares), p=shares / shares.sum())
            leaning = _draw(telling[row], round(_TELLING_SHARE * self._length), random)
            frequent = _draw(counts[row], round(_FAVOURED_SHARE * self._length) - len(leaning), random)
            labels.append(self._labels[row])
            lists.append([words[column] for column in dict.fromkeys([*leaning, *frequent])])
        limit = math.ceil(_TOKENS_A_WORD * self._length)
        answers = self._llm.ask(list(map(self._prompt, labels)), words=lists, max_tokens=limit)
        texts = [_PREAMBLE.sub("", answer or "").strip('"') for answer in answers]
        terms = Matcher(self.terms)  # The model may write one of its own accord.
        return [
            (text, label) if text and not terms.find(text) else None for text, label in zip(texts, labels, strict=True)
        ]

    def _vector(self, text: str) -> dict[int, float]:
        """A word counts once, however often it stands in the text."""
        weights = {self._columns[word]: weight_of(word) for word in self._columns.keys() & tokenize(text)}
        norm = math.hypot(*weights.values()) / math.sqrt(1 - _LABEL_WEIGHT**2)
        return {column: weight / norm for column, weight in weights.items()} | {len(self._columns): _LABEL_WEIGHT}

    def _prompt(self, label: str | None) -> str:
        kind = "" if label is None else f" ({label})"
        return f"Write {self._description}{kind}, in about {self._length} words."

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {word: column for column, word in enumerate(vocabulary(self._list, self.terms))}

    @cached_property
    def _labels(self) -> Sequence[str | None]:
        return self.labels or [None]


def _telling(counts: Floats, scale: float) -> Floats:
    """How far a label's count of each word lies above its share of all words, in units of the word's own spread."""
    if len(counts) == 1 or not counts.any():
        return np.zeros_like(counts)
    totals = counts.sum(axis=0)
    expected = np.outer(counts.sum(axis=1) / counts.sum(), totals)
    return np.asarray((counts - expected).clip(0) * np.sqrt(totals) / (totals + _DOUBTFUL * scale))


def _draw(weights: Floats, wanted: int, random: np.random.Generator) -> list[int]:
    """Different columns, in proportion to their weights."""
    count = min(wanted, int(np.count_nonzero(weights)))
    return random.choice(len(weights), count, replace=False, p=weights / weights.sum()).tolist() if count else []
