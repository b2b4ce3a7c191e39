"""An encoder-decoder model that is asked to paraphrase, and leaves the choice of each token to its caller."""

import inspect
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.modeling_outputs import BaseModelOutput

from veilcheck.base.checkpoints import load_whole
from veilcheck.base.devices import pick_device
from veilcheck.base.hub import loading
from veilcheck.sanitize.arrays import Floats

_BEFORE, _AFTER = "Passage:", "Paraphrase the whole passage:"
_CHUNK = 64
"""Pieces. Of a longer passage a small model writes a summary, and drops the rest."""
_ROWS_AT_ONCE = 64
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\s*\n")

Extend = Callable[[int, Floats], int | None]
"""From a row's number and its logits to its next piece, or None to end it."""


@lru_cache(maxsize=1)
def load(name: str | Path) -> "Paraphraser":
    with loading(name, "an encoder-decoder language model") as folder:
        model = load_whole(AutoModelForSeq2SeqLM, folder, dtype=torch.float32)
        return Paraphraser(model, AutoTokenizer.from_pretrained(folder))


class Paraphraser:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.tokenizer, self._model = tokenizer, model.to(pick_device()).eval()
        self.end: int = tokenizer.eos_token_id
        self.vocabulary: int = min(len(tokenizer), model.config.vocab_size)
        self._before, self._after = self._encode(_BEFORE), self._encode(_AFTER)
        # transformers renamed this within the versions that we allow.
        self._cache = "cache" if "cache" in inspect.signature(model.forward).parameters else "past_key_values"

    def chunks(self, text: str) -> list[list[int]]:
        """All of the text's pieces, cut between sentences where they allow it."""
        chunks: list[list[int]] = [[]]
        for sentence in map(self._encode, _SENTENCE_END.split(text.encode(errors="replace").decode())):
            for part in (sentence[start : start + _CHUNK] for start in range(0, len(sentence), _CHUNK)):
                if len(chunks[-1]) + len(part) > _CHUNK:
                    chunks.append([])
                chunks[-1] += part
        return chunks

    def generate(self, chunks: Sequence[list[int]], extend: Extend) -> None:
        order = sorted(range(len(chunks)), key=lambda row: len(chunks[row]))
        for start in range(0, len(order), _ROWS_AT_ONCE):
            rows = order[start : start + _ROWS_AT_ONCE]
            self._generate(rows, [[*self._before, *chunks[row], *self._after, self.end] for row in rows], extend)

    @torch.inference_mode()
    def _generate(self, rows: list[int], prompts: list[list[int]], extend: Extend) -> None:
        given = self.tokenizer.pad({"input_ids": prompts}, padding_side="right", return_tensors="pt")
        ids, attended = (given[name].to(self._model.device) for name in ("input_ids", "attention_mask"))
        encoded = self._model.get_encoder()(input_ids=ids, attention_mask=attended).last_hidden_state
        pieces, cache = [self._model.generation_config.decoder_start_token_id] * len(rows), None
        while rows:
            step = self._model(
                encoder_outputs=BaseModelOutput(encoded),
                attention_mask=attended,
                decoder_input_ids=ids.new_tensor(pieces)[:, None],
                use_cache=True,
                **{self._cache: cache},
            )
            chosen = list(map(extend, rows, step.logits[:, -1, : self.vocabulary].cpu().numpy()))
            going = [place for place, piece in enumerate(chosen) if piece is not None]
            cache = step[self._cache]
            if 0 < len(going) < len(rows):
                cache.batch_select_indices(ids.new_tensor(going))
                encoded, attended = encoded[going], attended[going]
            rows, pieces = [rows[place] for place in going], [chosen[place] for place in going]

    def _encode(self, text: str) -> list[int]:
        pieces: list[int] = self.tokenizer.encode(
            text, add_special_tokens=False, split_special_tokens=True, verbose=False
        )
        return pieces
