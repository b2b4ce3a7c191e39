"""Generation for many prompts at once on a CPU. No state is computed twice if it can be kept."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import AttentionInterface

from veilcheck.llm.local.attention import Attend, KvCache, Shape, Span, attention
from veilcheck.llm.local.completion import Batcher, Completion, extend

_TOKENS_PER_PASS = 512
_WORTH_WAITING_FOR = 24
_REMEMBERED_BYTES = 768 * 2**20
_BATCH_BYTES = 2**30
"""A CPU that runs out of memory gives no error to recover from."""
_ATTENTION = "veilcheck_shared_prefix"
AttentionInterface.register(_ATTENTION, attention)


@dataclass(frozen=True)
class _Remembered:
    """The states of a text that was read or written before, in two parts because many texts share the first."""

    tokens: np.ndarray
    prefix: Tensor
    own: Tensor

    def states(self, start: int, stop: int) -> Tensor:
        shared = self.prefix.shape[-2]
        own = self.own[..., max(start - shared, 0) : max(stop - shared, 0), :]
        return torch.cat([self.prefix[..., start:stop, :], own], dim=-2)


class PrefixBatcher(Batcher):
    def __init__(self, model: Any, end_tokens: Collection[int]) -> None:
        super().__init__(model, end_tokens)
        model.set_attn_implementation(_ATTENTION)
        config = model.config
        self._shape = Shape(
            layers=config.num_hidden_layers,
            kv_heads=getattr(config, "num_key_value_heads", None) or config.num_attention_heads,
            size=getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads,
        )
        # A conversation's next prompt starts with its last prompt and answer.
        self._remembered: deque[_Remembered] = deque()
        self._shared: list[int] = []
        self._prefix: Tensor | None = None

    def begin(self, rows: Sequence[Completion]) -> None:
        self._shared, self._prefix = _shared_prefix(rows), None

    def forget(self) -> None:
        self._remembered.clear()

    def next_batch(self, waiting: Sequence[Completion], most: int) -> list[Completion]:
        """The batches come out about equal in size."""
        tokens = len(waiting[0].prompt) - len(self._shared) + max(row.limit for row in waiting[:most])
        most = max(1, min(most, _BATCH_BYTES // (tokens * self._shape.bytes_per_token)))
        batches = -(-len(waiting) // most)
        return list(waiting[: -(-len(waiting) // batches)])

    def _read_prefix(self) -> Tensor:
        nothing = self._shape.empty(1, 0)[:, :, 0]
        if not self._shared:
            return nothing
        states = KvCache(self._shape, nothing, [len(self._shared)], spare=0)
        self._read(states, nothing, [self._shared])
        return states.of(0)

    @torch.inference_mode()
    def generate(self, batch: Sequence[Completion]) -> Iterator[Completion]:
        prefix = self._prefix = self._read_prefix() if self._prefix is None else self._prefix
        rows, shared = list(batch), len(self._shared)
        lengths = [len(row.prompt) - shared for row in rows]
        states = KvCache(self._shape, prefix, lengths, spare=max(row.limit for row in rows))
        logits = self._read(states, prefix, [row.prompt for row in rows])
        while True:
            extend(rows, logits, self._end_tokens)
            for index in reversed(range(len(rows))):
                if (row := rows[index]).finished:
                    self._remember(row.prompt + row.output[:-1], prefix, states.of(index))
                    states.drop(index)
                    rows[index] = rows[-1]
                    rows.pop()
                    yield row
            if not rows:
                return
            positions = [len(row.prompt) + len(row.output) - 1 for row in rows]
            logits = self._forward([row.output[-1] for row in rows], positions, states.decode(), range(len(rows)))

    def _read(self, states: KvCache, prefix: Tensor, prompts: Sequence[list[int]]) -> Tensor:
        """Fill each row's states, and return the logits that follow its prompt.

        A row copies what it can from a text read before. If it has much in common with another row, as repeats do, it
        waits until that one has been read.
        """
        shared, arrays = prefix.shape[-2], [np.array(prompt) for prompt in prompts]
        sources, logits = list(self._remembered), dict[int, Tensor]()
        while unread := [row for row in range(len(prompts)) if row not in logits]:
            starts: dict[int, int] = {}
            for row in unread:
                wanted = arrays[row][:-1]
                known, source = _longest_match(wanted, sources)
                known = max(known, shared)
                if all(_common_length(wanted, arrays[other]) < known + _WORTH_WAITING_FOR for other in starts):
                    starts[row] = known
                    if source is not None and known > shared:
                        states.of(row)[..., : known - shared, :] = source.states(shared, known)
            for spans in _passes([(row, start, len(prompts[row])) for row, start in starts.items()]):
                tokens = [token for row, start, stop in spans for token in prompts[row][start:stop]]
                positions = [position for _, start, stop in spans for position in range(start, stop)]
                attend = states.prefill([(row, start - shared, stop - shared) for row, start, stop in spans])
                lasts = [end - 1 for end in accumulate(stop - start for _, start, stop in spans)]
                for (row, _, _), last in zip(spans, self._forward(tokens, positions, attend, lasts), strict=True):
                    logits[row] = last
            sources += [_Remembered(arrays[row], prefix, states.of(row)) for row in starts]
        return torch.stack([logits[row] for row in range(len(prompts))])

    def _forward(self, tokens: list[int], positions: list[int], attend: Attend, wanted: Sequence[int]) -> Tensor:
        output = self._model(
            input_ids=torch.tensor([tokens]),
            position_ids=torch.tensor([positions]),
            logits_to_keep=torch.tensor(wanted),
            use_cache=False,
            attend=attend,
        )
        logits: Tensor = output.logits[0]
        return logits

    def _remember(self, tokens: list[int], prefix: Tensor, own: Tensor) -> None:
        self._remembered.append(_Remembered(np.array(tokens), prefix, own.to(self._model.dtype, copy=True)))
        while sum(part.nbytes for part in self._remembered_parts()) > _REMEMBERED_BYTES:
            self._remembered.popleft()

    def _remembered_parts(self) -> set[Tensor]:
        return {part for text in self._remembered for part in (text.prefix, text.own)}


def _shared_prefix(rows: Sequence[Completion]) -> list[int]:
    """The tokens that every prompt starts with. Each row keeps at least its last token, whose logits it needs."""
    first = np.array(rows[0].prompt if rows else [])
    length = min((_common_length(first, np.array(row.prompt[:-1])) for row in rows), default=0)
    return list(first[:length].tolist())


def _passes(spans: Sequence[Span]) -> Iterator[list[Span]]:
    """Join and cut spans into passes of a size that keeps the processor busy and the activations small."""
    current, room = [], _TOKENS_PER_PASS
    for row, start, stop in spans:
        while start < stop:
            taken = min(stop - start, room)
            current.append((row, start, start + taken))
            start, room = start + taken, room - taken
            if not room:
                yield current
                current, room = [], _TOKENS_PER_PASS
    if current:
        yield current


def _longest_match(tokens: np.ndarray, texts: Sequence[_Remembered]) -> tuple[int, _Remembered | None]:
    matches = ((_common_length(tokens, text.tokens), text) for text in texts)
    return max(matches, key=lambda match: match[0], default=(0, None))


def _common_length(first: np.ndarray, second: np.ndarray) -> int:
    length = min(len(first), len(second))
    differences = np.flatnonzero(first[:length] != second[:length])
    return int(differences[0]) if len(differences) else length
