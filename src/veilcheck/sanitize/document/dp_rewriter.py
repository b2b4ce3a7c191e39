"""What DP-MLM and DP-Prompt share: a language model, whose every token is drawn by the exponential mechanism.

Logits that are clamped to [lo, hi] differ by at most hi − lo between any two inputs. A draw from their softmax at the
temperature 2(hi − lo)/ε is therefore ε-DP, whatever the model read, and m draws cost m·ε. Nothing else that depends on
the text may touch the output: no top-k, no ban, no copied token, and no limit on the number of draws.
"""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import AfterValidator, Field

from veilcheck.base.errors import InputError
from veilcheck.base.parts import Needs
from veilcheck.base.rewriter import Outcome, Texts
from veilcheck.base.settings import NameOrPath, StudyPath
from veilcheck.sanitize.arrays import Floats
from veilcheck.sanitize.mechanism import DocumentMechanism

Choose = Callable[[Floats], int]
"""Picks a token by its log-probabilities. Each document has its own."""
_PUBLIC_PASSAGES = 16
_DEVIATIONS = 4


def _check_bounds(bounds: tuple[float, float] | None) -> tuple[float, float] | None:
    if bounds is not None and not (np.isfinite(bounds).all() and bounds[0] < bounds[1]):
        raise ValueError("the bounds are two finite numbers, the lower one first, such as [-3.2, 16.3].")
    return bounds


Model = Annotated[NameOrPath, Field(description="a hub name or folder; each kind has its paper's by default.")]
Bounds = Annotated[
    tuple[float, float] | None,
    AfterValidator(_check_bounds),
    Field(description="the public range that logits are clamped to; by default the published one, or else measured."),
]
Exclude = Annotated[tuple[str, ...] | StudyPath, Field(description="words never to draw, as a list or a file.")]


class DpRewriter(DocumentMechanism):
    _entry_keys: ClassVar[tuple[str, ...]] = ("epsilons", "budgets", "repeats", "max_token_epsilon", "redact_first")
    needs_epsilon = True
    uses_gpu = True
    _is_proved = True
    _published_bounds: ClassVar[dict[str, tuple[float, float]]]
    _default_model: ClassVar[str]

    def __init__(self, model: str | Path, bounds: Sequence[float] | None, exclude: Sequence[str] | Path) -> None:
        self._model_name, self._given_bounds, self._exclude = model, bounds, exclude

    @classmethod
    def needs(cls, settings: Mapping[str, Any]) -> Needs:
        return Needs((settings.get("model", cls._default_model),), cls.memory_mb, cls.uses_gpu)

    def rewrite(
        self, texts: Texts, epsilons: Sequence[float], generators: Sequence[np.random.Generator]
    ) -> list[Outcome]:
        return self._rewrite(texts, epsilons, [partial(self._sample, generator) for generator in generators])

    @abstractmethod
    def _rewrite(self, texts: Texts, epsilons: Sequence[float], choosers: Sequence[Choose]) -> list[Outcome]:
        """The audit passes its own `choosers`, to follow every sequence of draws."""

    @abstractmethod
    def _public_logits(self, texts: Sequence[str]) -> Floats:
        """Rows of logits as they occur on these texts."""

    @property
    @abstractmethod
    def _model(self) -> Any:
        """The language model, with its `tokenizer`. It is loaded on first use."""

    def _log_law(self, logits: Floats, epsilon: float) -> Floats:
        """The log-probabilities of one draw."""
        low, high = self._bounds
        scores = (self._clamped(logits.astype(np.float64)) - high) * (epsilon / (2 * (high - low)))
        scores[self._excluded] = -np.inf
        scores -= scores.max()
        return np.asarray(scores - np.log(np.exp(scores).sum()))

    def _clamped(self, logits: Floats) -> Floats:
        low, high = self._bounds
        return np.asarray(np.nan_to_num(logits, nan=low).clip(low, high))

    def _sample(self, generator: np.random.Generator, log_law: Floats) -> int:
        """By Gumbel noise. A cumulative sum would let the last bits of the logits, which follow the batch, decide."""
        return int((log_law + generator.gumbel(size=len(log_law))).argmax())

    @cached_property
    def _bounds(self) -> tuple[float, float]:
        if given := self._given_bounds or self._published_bounds.get(str(self._model_name)):
            return float(given[0]), float(given[1])
        from veilcheck.corpus.public import public_texts

        logits = self._public_logits(public_texts(_PUBLIC_PASSAGES))
        # Rounded, so that one machine's last bits do not move them.
        return round(float(logits.mean()), 2), round(float(logits.mean() + _DEVIATIONS * logits.std()), 2)

    @cached_property
    def _spellings(self) -> list[str]:
        tokenizer = self._model.tokenizer
        return list(tokenizer.batch_decode([[piece] for piece in range(len(tokenizer))]))

    @cached_property
    def _excluded_words(self) -> Collection[str]:
        from veilcheck.sanitize.vectors.word_lists import excluded_words

        return excluded_words(self._exclude, self._spellings) if self._exclude else ()

    @cached_property
    def _excluded(self) -> list[int]:
        """A ban that is the same for every input keeps the guarantee."""
        if not (words := self._excluded_words):
            return []
        banned = [piece for piece, spelling in enumerate(self._spellings) if self._word(spelling) in words]
        if len(banned) == len(self._spellings):
            raise InputError("`exclude` holds the model's whole vocabulary. Leave some words in.")
        return banned

    @staticmethod
    def _word(spelling: str) -> str:
        return spelling.strip().removeprefix("##").lower()
