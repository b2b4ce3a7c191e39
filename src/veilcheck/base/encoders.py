"""Sentence embeddings that stand for the whole text, however long it is."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from veilcheck.base.checkpoints import load_whole
from veilcheck.base.devices import pick_device
from veilcheck.base.hub import loading
from veilcheck.base.progress import progress

DEFAULT = "sentence-transformers/all-MiniLM-L12-v2"
Mode = Literal["chunked", "truncated"]
Vectors = NDArray[np.float32]

_TEXTS_AT_ONCE = 512
_SLACK = 8
"""How many tokens a cut may move, so that it falls between words."""


class Encoder:
    """A sentence-transformers model, loaded at first use."""

    def __init__(self, model: str | Path = DEFAULT, device: str = "auto") -> None:
        self.model = model
        self._device = device

    def embed(self, texts: Sequence[str], mode: Mode = "chunked") -> Vectors:
        """One unit vector a text. Equal texts get equal vectors.

        `truncated` reads only what fits the model's window. `chunked` cuts a longer text into even pieces that fit,
        and takes the mean of their vectors.
        """
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        distinct = list(rows) or [""]
        blocks = []
        with progress("Embedding", len(distinct)) as advance:
            for start in range(0, len(distinct), _TEXTS_AT_ONCE):
                blocks.append(self._embed_block(distinct[start : start + _TEXTS_AT_ONCE], mode))
                advance(len(blocks[-1]))
        return np.concatenate(blocks)[[rows[text] for text in texts]]

    def _embed_block(self, texts: list[str], mode: Mode) -> Vectors:
        pieces = [self._cut(text) if mode == "chunked" else [text] for text in texts]
        vectors = self._network.encode(
            [piece for text in pieces for piece in text],
            # On a CPU, small batches waste less on padding and are no slower to multiply.
            batch_size=8 if self._network.device.type == "cpu" else 128,
            normalize_embeddings=True,
            show_progress_bar=False,
        )
        sums = np.add.reduceat(vectors, np.cumsum([0, *map(len, pieces[:-1])]))
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-12), np.float32)

    def _cut(self, text: str) -> list[str]:
        tokenizer = self._network.tokenizer
        room = self._network.max_seq_length - tokenizer.num_special_tokens_to_add()
        spans = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)["offset_mapping"]
        if len(spans) <= room:
            return [text]
        slack = min(_SLACK, room // 4)
        count = -(-len(spans) // (room - slack))
        cuts = []
        for piece in range(1, count):
            even = piece * len(spans) // count
            starts = [spans[token][0] for token in range(even, even - slack, -1)]
            cuts.append(next((start for start in starts if " " in text[start - 1 : start + 1]), spans[even][0]))
        return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]

    @cached_property
    def _network(self) -> Any:
        with loading(self.model, "a sentence encoder") as folder:
            from sentence_transformers import SentenceTransformer

            from veilcheck.base.packing import speed_up_encoder

            network = SentenceTransformer(str(folder), device=pick_device(self._device), local_files_only=True)
            # It fills missing weights with noise, and cannot be asked whether it did. Old models have subfolders.
            if network.transformers_model is not None and not any(folder.glob("0_*")):
                load_whole(type(network.transformers_model), folder, new_head=True)
                speed_up_encoder(network.transformers_model.float())
            return network.float()
