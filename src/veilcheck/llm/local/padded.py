"""Batches of any architecture, through transformers' own generation. Each row still draws from its own stream."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import Any

import torch
from torch import Tensor

from veilcheck.llm.local.completion import Batcher, Completion, extend

_CPU_BATCH_TOKENS = 8192
"""A CPU that runs out of memory gives no error to recover from."""


def stretch_starts(config: Any) -> int | None:
    """The length beyond which a token's position is encoded by the longest text beside it, if there is one."""
    config = config.get_text_config()
    rope = getattr(config, "rope_parameters", None) or {}
    if rope.get("rope_type") == "longrope":
        return int(rope["original_max_position_embeddings"])
    return int(config.max_position_embeddings) if rope.get("rope_type") == "dynamic" else None


class PaddedBatcher(Batcher):
    def __init__(self, model: Any, end_tokens: Collection[int]) -> None:
        super().__init__(model, end_tokens)
        own_limit = getattr(model.config.get_text_config(), "max_position_embeddings", None)
        self._widest = stretch_starts(model.config) or own_limit or 2**31

    def next_batch(self, waiting: Sequence[Completion], most: int) -> list[Completion]:
        """A row that has ended runs on as padding."""
        longest = len(waiting[0].prompt)
        rows = list(takewhile(lambda row: longest + row.limit <= self._widest, waiting[:most]))
        if rows and self._model.device.type == "cpu":
            rows = rows[: _CPU_BATCH_TOKENS // (longest + max(row.limit for row in rows))]
        return rows or [waiting[0]]

    def generate(self, batch: Sequence[Completion]) -> Iterator[Completion]:
        width, padding, device = len(batch[0].prompt), min(self._end_tokens), self._model.device
        prompts = torch.tensor([[padding] * (width - len(row.prompt)) + row.prompt for row in batch], device=device)
        starts = torch.tensor([[width - len(row.prompt)] for row in batch], device=device)

        def choose(_: Tensor, logits: Tensor) -> Tensor:
            if running := [place for place, row in enumerate(batch) if not row.finished]:
                extend([batch[place] for place in running], logits[running], self._end_tokens)
            chosen = prompts.new_tensor([[padding if row.finished else row.output[-1]] for row in batch])
            return torch.full_like(logits, -torch.inf).scatter_(1, chosen, 0)

        self._model.generate(
            prompts,
            attention_mask=(torch.arange(width, device=device) >= starts).long(),
            max_new_tokens=max(row.limit for row in batch),
            eos_token_id=sorted(self._end_tokens),
            pad_token_id=padding,
            logits_processor=[choose],
        )
        yield from batch
