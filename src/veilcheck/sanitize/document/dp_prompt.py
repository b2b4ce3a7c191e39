"""DP-Prompt (Utpala et al., 2023): a language model is asked for a paraphrase, and every token of it is a private draw.

A long text goes in chunks. So that their number stays private, when to stop follows from the draws alone: an end mark
moves the model on to the next chunk, and two in a row end the text. After the last chunk the logits merely favour it.
"""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar

import numpy as np
from pydantic import Field

from veilcheck.base.rewriter import Outcome, Texts
from veilcheck.base.tokens import UNKNOWN
from veilcheck.sanitize.arrays import Floats
from veilcheck.sanitize.document.dp_rewriter import Bounds, Choose, DpRewriter, Exclude, Model
from veilcheck.sanitize.guarantee import FLOATING_POINT

if TYPE_CHECKING:
    from veilcheck.sanitize.document.paraphraser import Paraphraser

_FLAN = "google/flan-t5-base"
_PUBLIC_DRAWS = 16
_log = logging.getLogger(__name__)
MaxTokens = Annotated[int, Field(ge=1, le=100_000, description="the public cap on draws, which share the budget.")]


@dataclass
class _Draft:
    chunks: list[list[int]]
    """Those that the model has yet to finish."""
    epsilon: float
    """Of one draw."""
    cap: int
    choose: Choose
    drawn: list[int] = field(default_factory=list)


class DpPrompt(DpRewriter):
    notion = "ε-differential privacy between any two texts that are not empty"
    exempt = ("The draws share the document's ε evenly, used or not. An empty text stays empty.", FLOATING_POINT)
    memory_mb = 3000
    _default_model = _FLAN
    _published_bounds: ClassVar = {_FLAN: (-19.23, 7.48)}

    def __init__(
        self, *, model: Model = _FLAN, bounds: Bounds = None, exclude: Exclude = (), max_tokens: MaxTokens = 128
    ) -> None:
        super().__init__(model, bounds, exclude)
        self._draws = self._max_tokens = max_tokens

    def _rewrite(self, texts: Texts, epsilons: Sequence[float], choosers: Sequence[Choose]) -> list[Outcome]:
        drafts = {
            place: _Draft(self._model.chunks(text), epsilon / self._max_tokens, self._cap(text), choose)
            for place, (text, epsilon, choose) in enumerate(zip(texts, epsilons, choosers, strict=True))
            if texts.tokens[place]
        }
        while writing := [draft for draft in drafts.values() if draft.chunks and not self._is_finished(draft)]:
            self._paraphrase_a_chunk(writing)
        for draft in drafts.values():
            while not self._is_finished(draft):
                self._draw(draft, self._closing_logits)
        if cut := sum(bool(draft.chunks) for draft in drafts.values()):
            _log.warning(
                "dp_prompt stopped short of the end of %d of %d texts. A low ε does that; otherwise raise max_tokens "
                "from %d.",
                cut,
                len(texts),
                self._max_tokens,
            )
        return [self._outcome(drafts[n]) if n in drafts else Outcome.of_text("") for n in range(len(texts))]

    def _cap(self, text: str) -> int:
        """The same for every text. One that followed its length would reveal that."""
        return self._max_tokens

    def _paraphrase_a_chunk(self, drafts: Sequence[_Draft]) -> None:
        def extend(row: int, logits: Floats) -> int | None:
            draft = drafts[row]
            if (piece := self._draw(draft, logits)) == self._model.end:
                del draft.chunks[0]
            return None if piece == self._model.end or self._is_finished(draft) else piece

        self._model.generate([draft.chunks[0] for draft in drafts], extend)

    def _draw(self, draft: _Draft, logits: Floats) -> int:
        draft.drawn.append(draft.choose(self._log_law(logits, draft.epsilon)))
        return draft.drawn[-1]

    def _is_finished(self, draft: _Draft) -> bool:
        return len(draft.drawn) >= draft.cap or draft.drawn[-2:] == [self._model.end] * 2

    def _outcome(self, draft: _Draft) -> Outcome:
        """An output with no word is a draw like any other, and no failure."""
        outcome = Outcome.of_text(self._model.tokenizer.decode(draft.drawn, skip_special_tokens=True).strip())
        return outcome if outcome.tokens else Outcome.of_tokens([UNKNOWN])

    @cached_property
    def _closing_logits(self) -> Floats:
        return np.where(np.arange(self._model.vocabulary) == self._model.end, math.inf, -math.inf)

    def _public_logits(self, texts: Sequence[str]) -> Floats:
        rows: list[list[Floats]] = [[] for _ in texts]

        def extend(row: int, logits: Floats) -> int | None:
            rows[row].append(logits)
            return int(logits.argmax()) if len(rows[row]) < _PUBLIC_DRAWS else None

        self._model.generate([self._model.chunks(text)[0] for text in texts], extend)
        return np.concatenate(rows)

    @cached_property
    def _model(self) -> "Paraphraser":
        from veilcheck.sanitize.document.paraphraser import load

        return load(self._model_name)
