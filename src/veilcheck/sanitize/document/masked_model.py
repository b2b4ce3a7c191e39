"""A masked language model's logits for each token of a text, given a window of the text and the same with a mask."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from veilcheck.base.checkpoints import load_whole
from veilcheck.base.devices import pick_device
from veilcheck.base.errors import InputError
from veilcheck.base.hub import loading
from veilcheck.base.packing import PLAIN_ENCODERS, pack_weights
from veilcheck.sanitize.arrays import Floats

_POSITIONS_AT_ONCE = 256
"""Their logits are held together, and they are sorted by length to spare padding."""
_PIECES_AT_ONCE = {"cpu": 1024}
_PIECES_ON_A_GPU = 16_384
_PIECES_OF_A_TOKEN = 8
"""The model reads no more of one token. What it reads does not bear on the guarantee."""

_Pair = tuple[tuple[int, ...], tuple[int, ...], int]
"""The window's pieces, the same with a mask, and the mask's place among those."""


@lru_cache(maxsize=1)
def load(name: str | Path) -> "MaskedModel":
    with loading(name, "a masked language model") as folder:
        tokenizer = AutoTokenizer.from_pretrained(folder)
        if tokenizer.mask_token is None:
            raise InputError(f"{name} has no mask token. Name a masked language model, such as RoBERTa.")
        return MaskedModel(load_whole(AutoModelForMaskedLM, folder, dtype=torch.float32), tokenizer)


class MaskedModel:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.tokenizer, self._device = tokenizer, pick_device()
        self._model = model.to(self._device).eval()
        if self._device == "cpu" and model.config.model_type in PLAIN_ENCODERS:
            pack_weights(model, torch.float32)
        # The tokenizer's own frame for a pair, read off one whose two sides are a mask each.
        frame = tokenizer(tokenizer.mask_token, tokenizer.mask_token)
        ids, self._mask = frame.input_ids, tokenizer.mask_token_id
        first, second = (place for place, piece in enumerate(ids) if piece == self._mask)
        self._opening, self._middle, self._closing = ids[:first], ids[first + 1 : second], ids[second + 1 :]
        self._second_type: int = frame["token_type_ids"][second] if "token_type_ids" in frame else 0
        positions = getattr(model.config, "max_position_embeddings", 512) - 2  # RoBERTa reserves two.
        self._room = (min(positions, tokenizer.model_max_length) - len(ids) + 2) // 2

    def logits(self, documents: Sequence[Sequence[str]], window: int) -> Iterator[Floats]:
        """A row for each token of each document, in order."""
        pairs = chain.from_iterable(self._pairs(tokens, min(window, self._room)) for tokens in documents)
        while some := list(islice(pairs, _POSITIONS_AT_ONCE)):
            waiting = sorted(set(some), key=lambda pair: (-self._length(pair), pair))
            found: dict[_Pair, Floats] = {}
            while waiting:
                size = max(1, _PIECES_AT_ONCE.get(self._device, _PIECES_ON_A_GPU) // self._length(waiting[0]))
                batch, waiting = waiting[:size], waiting[size:]
                found |= dict(zip(batch, self._forward(batch), strict=True))
            yield from map(found.__getitem__, some)

    def _pairs(self, tokens: Sequence[str], window: int) -> Iterator[_Pair]:
        longest = min(_PIECES_OF_A_TOKEN, self._room // window)
        pieces = [self._pieces(token)[:longest] for token in tokens]
        for place in range(len(tokens)):
            start = max(0, min(place - window // 2, len(tokens) - window))
            before, after = (tuple(chain(*part)) for part in (pieces[start:place], pieces[place + 1 : start + window]))
            yield (*before, *pieces[place], *after), (*before, self._mask, *after), len(before)

    def _pieces(self, token: str) -> list[int]:
        # Clitics and marks follow their word without a space, as in the text that the model learnt from.
        spaced = token if token == "n't" or token[0] in "'.,;:!?)" else f" {token}"
        pieces: list[int] = self.tokenizer.encode(spaced[:200], add_special_tokens=False, split_special_tokens=True)
        return pieces

    def _length(self, pair: _Pair) -> int:
        return sum(map(len, (self._opening, pair[0], self._middle, pair[1], self._closing)))

    @torch.inference_mode()
    def _forward(self, batch: Sequence[_Pair]) -> Floats:
        """The output layer is a third of the model's work, and is given the masks' rows alone."""
        ids = torch.full((len(batch), self._length(batch[0])), self.tokenizer.pad_token_id or 0)
        attended, types, masks = torch.zeros_like(ids), torch.zeros_like(ids), []
        for row, (window, masked, place) in enumerate(batch):
            first = [*self._opening, *window, *self._middle]
            whole = [*first, *masked, *self._closing]
            ids[row, : len(whole)], attended[row, : len(whole)] = torch.tensor(whole), 1
            types[row, len(first) :] = self._second_type
            masks.append(len(first) + place)
        inputs = {"input_ids": ids, "attention_mask": attended} | ({"token_type_ids": types} if types.any() else {})

        def keep_the_masks(_: object, given: tuple[torch.Tensor]) -> tuple[torch.Tensor]:
            return (given[0][range(len(batch)), masks],)

        with self._model.get_output_embeddings().register_forward_pre_hook(keep_the_masks):
            logits = self._model(**{name: each.to(self._device) for name, each in inputs.items()}).logits
        if logits.dim() == 3:  # This architecture uses its output layer's weights without calling it.
            logits = logits[range(len(batch)), masks]
        rows: Floats = logits[:, : len(self.tokenizer)].cpu().numpy()
        return rows
