"""Answers in the making, and the choice of their next tokens."""

import random
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from veilcheck.base.errors import VeilcheckError

_FAVOUR = 7.0
"""Added to the logit of a token that begins a favoured word, or goes on with one."""


@dataclass(eq=False)
class Completion:
    """Each row draws from its own stream, so its answer does not depend on the rows beside it.

    `scores` are the log-probabilities of the tokens `choices`, where the row's last token was chosen.
    `favoured` has the tokens of each word that the answer should hold.
    """

    prompt: list[int]
    limit: int
    temperature: float
    seed: str | None
    output: list[int] = field(default_factory=list)
    ended: bool = False
    choices: Sequence[int] = ()
    scores: list[float] = field(default_factory=list)
    favoured: Sequence[list[int]] = ()

    @property
    def finished(self) -> bool:
        return self.ended or len(self.output) >= self.limit

    def draw(self) -> float:
        return random.Random(None if self.seed is None else f"{self.seed}/{len(self.output)}").random()

    def favoured_next(self) -> list[int]:
        """The next token of each favoured word that has yet to be written.

        The model has a free choice at the start and after each such word. Otherwise it would just list them.
        """
        output, tokens = self.output, set()
        if not output or any(output[-len(word) :] == word for word in self.favoured):
            return []
        for word in self.favoured:
            starts = [place for place, token in enumerate(output) if token == word[0]] if word[0] in output else []
            if all(output[start : start + len(word)] != word for start in starts):
                begun = [len(output) - start for start in starts if output[start:] == word[: len(output) - start]]
                tokens.add(word[max(begun, default=0)])
        return list(tokens)


class Batcher(ABC):
    """A way to continue many rows at once."""

    def __init__(self, model: Any, end_tokens: Collection[int]) -> None:
        self._model, self._end_tokens = model, end_tokens

    def begin(self, rows: Sequence[Completion]) -> None:  # noqa: B027
        """Look at all the rows that the next batches will come from."""

    def forget(self) -> None:  # noqa: B027
        """Free the memory that is kept only for speed."""

    @abstractmethod
    def next_batch(self, waiting: Sequence[Completion], most: int) -> list[Completion]:
        """The first rows of `waiting`, which starts with its longest."""

    @abstractmethod
    def generate(self, batch: Sequence[Completion]) -> Iterator[Completion]:
        """Yield each row once it has finished."""


def extend(rows: Sequence[Completion], logits: torch.Tensor, end_tokens: Collection[int]) -> None:
    """Add a token to each row, from logits of the shape [rows, vocabulary]."""
    logits = logits.float()
    if favoured := [(index, token) for index, row in enumerate(rows) for token in row.favoured_next()]:
        places = tuple(torch.tensor(favoured, device=logits.device).T)
        logits = logits.index_put(places, logits.new_tensor(_FAVOUR), accumulate=True)
    highest, tokens = logits.max(dim=-1, keepdim=True)
    if not highest.isfinite().all():
        raise VeilcheckError("The local model computed numbers that are not finite. Set its precision to float32.")
    if sampled := [index for index, row in enumerate(rows) if row.temperature > 0]:
        temperatures = logits.new_tensor([[max(rows[index].temperature, 1e-6)] for index in sampled])
        cumulative = ((logits - highest)[sampled] / temperatures).exp().cumsum(dim=-1)
        targets = logits.new_tensor([[1 - rows[index].draw()] for index in sampled]) * cumulative[:, -1:]
        tokens[sampled] = torch.searchsorted(cumulative, targets)
    for row, token, own in zip(rows, tokens.flatten().tolist(), logits, strict=True):
        if row.choices:
            row.scores = own.log_softmax(-1)[list(row.choices)].tolist()
        row.output.append(token)
        row.ended = token in end_tokens
