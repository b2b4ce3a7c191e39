"""The two small models that stand behind the name `local`."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from veilcheck.base.encoders import Encoder
from veilcheck.probe.judging.entailment import Entailment
from veilcheck.probe.judging.legibility import is_legible
from veilcheck.probe.judging.settings import JudgingSettings


class LocalModels:
    """Embeddings are cheap and entailment is dear, so similarity picks the pairs that entailment then reads."""

    def __init__(self, settings: JudgingSettings) -> None:
        self._vectors: dict[str, NDArray[np.float32]] = {}
        self.entailment = Entailment(settings.entailment_model, settings.device)
        self._encoder = Encoder(settings.encoder, settings.device)
        self._count_tokens = cache(self.entailment.count_tokens)

    def can_read(self, text: str) -> bool:
        return is_legible(text, self._count_tokens)

    def embed(self, texts: Iterable[str]) -> None:
        """Embed in full batches what `similarity` will be asked about."""
        if new := sorted(set(texts) - self._vectors.keys()):
            self._vectors.update(zip(new, self._encoder.embed(new), strict=True))

    def similarity(self, rows: Sequence[str], columns: Sequence[str]) -> NDArray[np.float32]:
        self.embed([*rows, *columns])
        left, right = (np.stack([self._vectors[text] for text in texts]) for texts in (rows, columns))
        return np.asarray(left @ right.T)


@lru_cache(maxsize=1)
def local_models(settings: JudgingSettings) -> LocalModels:
    """One copy a process, however many roles it plays."""
    return LocalModels(settings)
