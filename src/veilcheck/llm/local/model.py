"""A loaded chat model: its prompts, and the quickest way to continue them that its architecture allows."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from veilcheck.base.devices import threads
from veilcheck.llm.answers import marks_reasoning, opens_reasoning
from veilcheck.llm.local.attention import attention
from veilcheck.llm.local.batching import Batcher, common_length
from veilcheck.llm.local.completion import Completion, extend
from veilcheck.llm.local.int8 import Int8Linear
from veilcheck.llm.local.packing import pack_weights, replace_linear_layers
from veilcheck.llm.local.template import Chat, render
from veilcheck.llm.local.tool_calls import MARKS

BATCHED_ARCHITECTURES = ("llama", "mistral", "qwen2", "qwen3", "smollm3", "granite", "olmo2", "gemma")
"""Those whose tokens meet only in plain causal attention. The tests compare each with transformers' own generation."""

_ATTENTION = "veilcheck_shared_prefix"
_log = logging.getLogger(__name__)
transformers.AttentionInterface.register(_ATTENTION, attention)


class ChatModel:
    def __init__(self, folder: Path, device: str, precision: str) -> None:
        torch.set_num_threads(threads())
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        if not self._tokenizer.chat_template:
            raise ValueError("It has no chat template, so it is not tuned to follow instructions.")
        quantized = precision == "int8"
        dtype = "auto" if quantized else getattr(torch, precision)
        model = self._model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=dtype).to(device).eval()
        if quantized:
            replace_linear_layers(model, Int8Linear)
            model.float()

        own = model.generation_config
        ends = own.eos_token_id if isinstance(own.eos_token_id, list) else [own.eos_token_id]
        self._end_tokens = {token for token in (*ends, self._tokenizer.eos_token_id) if token is not None}
        added = self._tokenizer.added_tokens_decoder
        special = {token: entry.content for token, entry in added.items() if entry.special}
        self._special_tokens = self._end_tokens | {
            token for token, text in special.items() if not marks_reasoning(text)
        }
        self._tool_marks = {token for token, text in special.items() if text in MARKS}
        self.temperature: float = (own.temperature or 1.0) if own.do_sample else 0.0
        self.context: int = getattr(model.config.get_text_config(), "max_position_embeddings", None) or 2**31
        model.generation_config = transformers.GenerationConfig()  # No penalties or cut-offs: only the temperature.

        self._batcher = Batcher(model, self._end_tokens) if _can_batch(model.config) else None
        if self._batcher is not None:
            model.set_attn_implementation(_ATTENTION)
            if device == "cpu" and not quantized:
                pack_weights(model, model.dtype)

    def encode(self, chat: Chat, tools: Sequence[dict[str, Any]] = (), **options: Any) -> list[int]:
        """`options` are variables of the chat template."""
        text = render(self._tokenizer, chat, tools, **options)
        tokens: list[int] = self._tokenizer(text, add_special_tokens=False, verbose=False).input_ids
        return tokens

    def decode(self, row: Completion, *, with_tool_marks: bool = False) -> str:
        """The row's answer, with whatever marks its reasoning: without those marks it would pass for the answer."""
        dropped = self._special_tokens - self._tool_marks if with_tool_marks else self._special_tokens
        kept = [token for token in row.output if token not in dropped]
        text = str(self._tokenizer.decode(kept, clean_up_tokenization_spaces=False))
        return f"<think>{text}" if opens_reasoning(str(self._tokenizer.decode(row.prompt[-16:]))) else text

    def generate(self, rows: Sequence[Completion], batch_size: int) -> Iterator[Completion]:
        """Yield each row as it finishes. When memory runs out, go on with half the batch."""
        waiting = sorted(rows, key=lambda row: -len(row.prompt))
        batch, prefix = waiting[:1], None
        while waiting:
            try:
                if self._batcher is None:
                    batch = waiting[:1]
                    yield self._generate_alone(waiting[0])
                else:
                    prefix = self._batcher.read_prefix(_shared_prefix(waiting)) if prefix is None else prefix
                    batch = self._batcher.next_batch(waiting, prefix.shape[-2], batch_size)
                    yield from self._batcher.generate(batch, prefix)
            except (RuntimeError, MemoryError) as error:
                if not _is_out_of_memory(error):
                    raise
                if self._batcher is None or len(batch) == 1:
                    raise MemoryError from None
                batch_size = len(batch) // 2
                _log.info("Out of memory; going on with batches of %d.", batch_size)
                self._batcher.forget()
            unfinished = [row for row in batch if not row.finished]
            for row in unfinished:
                row.output.clear()
            waiting = unfinished + waiting[len(batch) :]

    def _generate_alone(self, row: Completion) -> Completion:
        def choose(_: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
            if not row.finished:  # On a GPU, transformers may run a step past the end.
                extend([row], logits, self._end_tokens)
            return torch.full_like(logits, -torch.inf).index_fill_(1, prompt.new_tensor(row.output[-1:]), 0)

        prompt = torch.tensor([row.prompt], device=self._model.device)
        self._model.generate(
            prompt,
            attention_mask=torch.ones_like(prompt),
            max_new_tokens=row.limit,
            eos_token_id=sorted(self._end_tokens),
            pad_token_id=min(self._end_tokens),
            logits_processor=[choose],
        )
        return row


def _can_batch(config: Any) -> bool:
    window = getattr(config, "sliding_window", None)
    # With these two, a token's position is encoded differently beside a longer text.
    stretches = (getattr(config, "rope_parameters", None) or {}).get("rope_type") in ("dynamic", "longrope")
    return (
        config.model_type in BATCHED_ARCHITECTURES
        and not stretches
        and (window is None or window >= config.max_position_embeddings)
    )


def _shared_prefix(rows: Sequence[Completion]) -> list[int]:
    """The tokens that every prompt starts with. Each row keeps at least its last token, whose logits it needs."""
    first = np.array(rows[0].prompt)
    return rows[0].prompt[: min(common_length(first, np.array(row.prompt[:-1])) for row in rows)]


def _is_out_of_memory(error: Exception) -> bool:
    said = str(error).lower()
    return isinstance(error, MemoryError) or "out of memory" in said or "can't allocate memory" in said
