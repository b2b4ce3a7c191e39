"""The `similarity` and `indistinguishability` groups, which share their embeddings through the cache."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from veilcheck.base.encoders import Encoder, Mode, Vectors
from veilcheck.base.rewriter import Status
from veilcheck.score.corpus.cache import fingerprint, model_key
from veilcheck.score.corpus.catalog import is_smaller
from veilcheck.score.corpus.ranking import counterpart_ranks
from veilcheck.score.corpus.versions import Job, Version, readable


def similarity(job: Job, versions: Sequence[Version]) -> Iterator[pd.DataFrame]:
    for version, mode, originals, texts in _embedded(job, versions):
        yield version.observe("semantic_similarity", mode, value=np.einsum("ij,ij->i", originals, texts).clip(-1, 1))


def indistinguishability(job: Job, versions: Sequence[Version]) -> Iterator[pd.DataFrame]:
    """A rank depends on the pool, so a stage is ranked again within each smaller sample that it is compared on."""
    for version, mode, originals, texts in _embedded(job, versions):
        samples = {
            other.sample: other.rows["position"] for other in versions if is_smaller(other.sample, version.sample)
        }
        for sample, positions in {version.sample: version.rows["position"], **samples}.items():
            pool = replace(version, rows=version.rows[version.rows["position"].isin(positions)], sample=sample)
            shares = pd.Series(np.nan, pool.ok.index)
            for _, rows in pool.ok.groupby("repeat"):
                if len(rows) > 1:
                    places = version.ok.index.get_indexer(rows.index)
                    shares[rows.index] = (counterpart_ranks(originals[places], texts[places]) - 1) / (len(rows) - 1)
            yield pool.observe("indistinguishability", mode, value=shares)


def _embedded(job: Job, versions: Sequence[Version]) -> Iterator[tuple[Version, Mode, Vectors, Vectors]]:
    """For each version and mode, the vectors of the originals and of the texts of its `ok` rows."""
    encoder = Encoder(job.settings.encoder, job.settings.device)
    model = model_key(job.settings.encoder)
    documents = job.documents[job.documents["status"] == Status.OK]

    def embed(texts: pd.Series, mode: Mode) -> Vectors:
        key = [model, mode, fingerprint(texts)]
        return job.cache.array("embeddings", key, lambda: encoder.embed(readable(texts), mode))

    for mode in job.settings.embeddings:
        originals = embed(documents["text"], mode)
        for version in versions:
            places = pd.Index(documents["position"]).get_indexer(version.ok["position"])
            yield version, mode, originals[places], embed(version.ok["text"], mode)
