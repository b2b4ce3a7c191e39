"""The `similarity` group. `indistinguishability` and `linking` share its embeddings through the cache."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from veilcheck.base.encoders import Encoder, Mode, Vectors
from veilcheck.base.parts import Needs
from veilcheck.base.rewriter import Status
from veilcheck.score.corpus.cache import fingerprint, model_key
from veilcheck.score.corpus.embedded import Embedded
from veilcheck.score.corpus.metric import Frames, Metric, Scoring, StageTexts, readable
from veilcheck.score.definitions import Definition


@dataclass
class Similarity(Metric):
    encoder: str | Path
    embeddings: Sequence[Mode]
    device: str

    name = "similarity"
    definitions: ClassVar = {
        "semantic_similarity": Definition("Similarity in meaning to the original", "higher", "utility")
    }

    @classmethod
    def needs(cls, settings: Mapping[str, Any]) -> Needs:
        return Needs((settings["encoder"],), memory_mb=1500, uses_gpu=True)

    def observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        for stage, embedded in self._embedded(scoring, stages):
            for mode, vectors in embedded.items():
                cosines = np.einsum("ij,ij->i", vectors.originals, vectors.texts).clip(-1, 1)
                yield stage.observe("semantic_similarity", mode, value=cosines)

    def _embedded(
        self, scoring: Scoring, stages: Sequence[StageTexts]
    ) -> Iterator[tuple[StageTexts, dict[str, Embedded]]]:
        """Each stage, with its vectors by mode."""
        encoder, model = Encoder(self.encoder, self.device), model_key(self.encoder)
        documents = scoring.documents[scoring.documents["status"] == Status.OK].set_index("position")

        def embed(mode: Mode, texts: Iterable[str]) -> Vectors:
            key = [model, mode, fingerprint(texts)]
            return scoring.cache.array("embeddings", key, lambda: encoder.embed(readable(texts), mode))

        originals = {mode: embed(mode, documents["text"]) for mode in self.embeddings}
        for stage in stages:
            places = documents.index.get_indexer(stage.ok["position"])
            embedded: dict[str, Embedded] = {
                mode: Embedded(vectors[places], embed(mode, stage.ok["text"]), partial(embed, mode))
                for mode, vectors in originals.items()
            }
            yield stage, embedded
