"""The `similarity` group. `indistinguishability` shares its embeddings through the cache."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from veilcheck.base.encoders import Encoder, Mode, Vectors
from veilcheck.base.parts import Needs
from veilcheck.base.rewriter import Status
from veilcheck.score.corpus.cache import fingerprint, model_key
from veilcheck.score.corpus.metric import Frames, Metric, Scoring, StageTexts, readable
from veilcheck.score.definitions import Definition

_Embedded = tuple[StageTexts, Mode, Vectors, Vectors]


@dataclass
class Similarity(Metric):
    encoder: str | Path
    embeddings: Sequence[Mode]
    device: str

    name = "similarity"
    _definitions: ClassVar = {
        "semantic_similarity": Definition("Similarity in meaning to the original", "higher", "utility")
    }

    @classmethod
    def needs(cls, settings: Mapping[str, Any]) -> Needs:
        return Needs((settings["encoder"],), memory_mb=1500, uses_gpu=True)

    def _observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        for stage, mode, originals, texts in self._embedded(scoring, stages):
            yield stage.observe("semantic_similarity", mode, value=np.einsum("ij,ij->i", originals, texts).clip(-1, 1))

    def _embedded(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Iterator[_Embedded]:
        """For each stage and mode, the vectors of the originals and of the texts of its `ok` rows."""
        encoder, model = Encoder(self.encoder, self.device), model_key(self.encoder)
        documents = scoring.documents[scoring.documents["status"] == Status.OK].set_index("position")

        def embed(texts: Iterable[str], mode: Mode) -> Vectors:
            key = [model, mode, fingerprint(texts)]
            return scoring.cache.array("embeddings", key, lambda: encoder.embed(readable(texts), mode))

        for mode in self.embeddings:
            originals = embed(documents["text"], mode)
            for stage in stages:
                places = documents.index.get_indexer(stage.ok["position"])
                yield stage, mode, originals[places], embed(stage.ok["text"], mode)
