"""DP-MLM (Meisenbacher et al., 2024): a masked language model redraws every token, having read its neighbours."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar

import numpy as np
from pydantic import Field

from veilcheck.base.rewriter import Outcome, Texts
from veilcheck.base.tokens import UNKNOWN, tokenize
from veilcheck.sanitize.arrays import Floats
from veilcheck.sanitize.document.dp_rewriter import Bounds, Choose, DpRewriter, Exclude, Model
from veilcheck.sanitize.guarantee import FLOATING_POINT

if TYPE_CHECKING:
    from veilcheck.sanitize.document.masked_model import MaskedModel

_ROBERTA = "FacebookAI/roberta-base"
_PUBLIC_TOKENS = 16
Window = Annotated[int, Field(ge=1, le=120, description="the tokens that the model reads for each draw.")]


class DpMlm(DpRewriter):
    notion = "ε-differential privacy between any two texts with the same number of tokens"
    exempt = (
        "Each token is one draw, and the draws share the document's ε evenly. The number of tokens is revealed.",
        FLOATING_POINT,
    )
    reveals_length = True
    memory_mb = 2000
    _default_model = _ROBERTA
    _published_bounds: ClassVar = dict.fromkeys((_ROBERTA, "roberta-base"), (-3.21, 16.30))

    def __init__(
        self, *, model: Model = _ROBERTA, bounds: Bounds = None, exclude: Exclude = (), window: Window = 16
    ) -> None:
        super().__init__(model, bounds, exclude)
        self._window = window

    def _rewrite(self, texts: Texts, epsilons: Sequence[float], choosers: Sequence[Choose]) -> list[Outcome]:
        logits = self._model.logits(texts.tokens, self._window)
        outcomes = []
        for tokens, epsilon, choose in zip(texts.tokens, epsilons, choosers, strict=True):
            drawn = [choose(self._log_law(next(logits), epsilon / len(tokens))) for _ in tokens]
            outcomes.append(Outcome.of_tokens(list(map(self._token, drawn))))
        return outcomes

    def _token(self, piece: int) -> str:
        """Exactly one token for any piece, so that the output lines up with the input."""
        spelling = self._model.tokenizer.decode([piece], skip_special_tokens=True)
        return next(iter(tokenize(self._word(spelling))), UNKNOWN)

    def _public_logits(self, texts: Sequence[str]) -> Floats:
        return np.array(list(self._model.logits([tokenize(text)[:_PUBLIC_TOKENS] for text in texts], self._window)))

    @cached_property
    def _model(self) -> "MaskedModel":
        from veilcheck.sanitize.document.masked_model import load

        return load(self._model_name)
