"""Attention for rows that share a prefix, whose keys and values are kept and read once for the whole batch.

The model sees the rows' new tokens as one sequence with no padding and no cache. Every other layer treats each token
alone, so only attention has to know where a row ends, and it is told through the `attend` argument.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch
from torch import Tensor

Attend = Callable[[int, Tensor, Tensor, float, int], Tensor]
"""Takes a layer's index, queries [heads, tokens, size], states [2, kv_heads, tokens, size], the scores' scale, and the
window: how many tokens a query sees, its own included."""
Span = tuple[int, int, int]
"""A row, and a start and a stop among its tokens."""


def attention(
    module: Any, query: Tensor, key: Tensor, value: Tensor, mask: None, *, attend: Attend, **options: Any
) -> tuple[Tensor, None]:
    """The function that transformers calls in each layer."""
    scale = options.get("scaling") or query.shape[-1] ** -0.5
    window = options.get("sliding_window") or 2**31
    outputs = attend(module.layer_idx, query[0], torch.cat([key, value]), scale, window)
    return outputs.transpose(0, 1)[None].contiguous(), None


@dataclass(frozen=True)
class Shape:
    """Of a model's states, which are its keys and its values. Several query heads may share one of its `kv_heads`.

    States are float32 in any precision: a CPU multiplies many small matrices much faster so than in bfloat16.
    """

    layers: int
    kv_heads: int
    size: int

    def empty(self, rows: int, tokens: int) -> Tensor:
        return torch.empty(self.layers, 2, rows, self.kv_heads, tokens, self.size, dtype=torch.float32)

    @property
    def bytes_per_token(self) -> int:
        return self.layers * 2 * self.kv_heads * self.size * torch.float32.itemsize


class KvCache:
    """The prefix's states, and each row's own. Rows end in the same column, so that a step writes one column."""

    def __init__(self, shape: Shape, prefix: Tensor, lengths: Sequence[int], spare: int) -> None:
        self._prefix = prefix
        self._end = max(lengths)
        self._starts = [self._end - length for length in lengths]
        self._own = shape.empty(len(lengths), self._end + spare)
        for row, start in enumerate(self._starts):
            self._own[:, :, row, :, :start] = 0  # Masked, but a stray NaN would survive a weight of zero.

    def of(self, row: int) -> Tensor:
        """A view of one row's own states: [layers, 2, kv_heads, tokens, size]."""
        return self._own[:, :, row, :, self._starts[row] : self._end]

    def drop(self, row: int) -> None:
        """The last row takes this one's place."""
        last = len(self._starts) - 1
        if row != last:
            self._own[:, :, row, :, : self._end] = self._own[:, :, last, :, : self._end]
            self._starts[row] = self._starts[last]
        self._starts.pop()

    def prefill(self, spans: Sequence[Span]) -> Attend:
        """Attention for parts of prompts, counted from the prefix's end."""
        shared = self._prefix.shape[-2]

        @cache
        def masks(window: int) -> list[Tensor]:
            seen = (
                (torch.ones(stop - start, shared + stop, dtype=torch.bool), shared + start) for _, start, stop in spans
            )
            return [mask.tril(first).triu(first + 1 - window) for mask, first in seen]

        lengths = [stop - start for _, start, stop in spans]

        def attend(layer: int, queries: Tensor, states: Tensor, scale: float, window: int) -> Tensor:
            outputs = []
            parts = zip(
                spans, masks(window), torch.split(queries, lengths, 1), torch.split(states, lengths, 2), strict=True
            )
            for (row, start, stop), mask, query, new in parts:
                own = self.of(row)[layer, :, :, :stop]
                own[:, :, start:] = new
                key, value = torch.cat([self._prefix[layer], own], dim=2).to(query.dtype)
                outputs.append(
                    torch.nn.functional.scaled_dot_product_attention(
                        query[None], key[None], value[None], mask, scale=scale, enable_gqa=True
                    )[0]
                )
            return torch.cat(outputs, dim=1)

        return attend

    def decode(self) -> Attend:
        """Attention for one new token of every row."""
        self._end += 1
        rows, first, end = len(self._starts), min(self._starts), self._end
        _, _, kv_heads, shared, size = self._prefix.shape

        @cache
        def unseen(window: int) -> Tensor:
            """Each row's padding, and what has left its window, over the prefix's columns and then its own."""
            columns, starts = torch.arange(first, end), torch.tensor(self._starts)[:, None]
            distances = shared + (end - 1 - starts) - torch.arange(shared)
            own = (columns < starts) | (end - 1 - columns >= window)
            return torch.cat([distances >= window, own], dim=1)[:, None, None]

        def attend(layer: int, queries: Tensor, states: Tensor, scale: float, window: int) -> Tensor:
            own = self._own[layer, :, :rows, :, first:end]
            own[:, :, :, -1] = states.transpose(1, 2)
            prefix = self._prefix[layer]
            query = (queries.to(own.dtype) * scale).reshape(kv_heads, -1, rows, size)
            heads = query.shape[1]
            on_prefix = (query.flatten(1, 2) @ prefix[0].mT).view(kv_heads, heads, rows, shared).permute(2, 0, 1, 3)
            on_own = query.permute(2, 0, 1, 3) @ own[0].mT
            weights = torch.cat([on_prefix, on_own], dim=-1).masked_fill_(unseen(window), -torch.inf).softmax(-1)
            from_prefix = weights[..., :shared].permute(1, 2, 0, 3).flatten(1, 2) @ prefix[1]
            from_own = (weights[..., shared:] @ own[1]).permute(1, 2, 0, 3)
            return (from_prefix.view_as(from_own) + from_own).reshape(queries.shape).to(queries.dtype)

        return attend
