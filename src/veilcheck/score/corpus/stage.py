"""Scoring jobs: one metric group's observations, on the original text or on one cell's stages."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pandas as pd

from veilcheck.base.hub import model_folder
from veilcheck.base.settings import NONE
from veilcheck.score.corpus.cache import Cache
from veilcheck.score.corpus.catalog import GROUPS, STATUS_SHARE
from veilcheck.score.corpus.versions import Job, Version, original_version, reconstructed_version, sanitized_version
from veilcheck.score.settings import ScoreSettings

_NAMES = ["stage", "reconstructor", "metric", "method", "id", "status", "truth", "guess", "flags"]
_NUMBERS = {
    "sample": "int32", "position": "int32", "repeat": "int32", "value": float, "weight": float, "largely_unknown": bool
}  # fmt: skip
_log = logging.getLogger(__name__)

Scorer = Callable[[Job, Sequence[Version]], Iterable[pd.DataFrame]]


def fetch(settings: ScoreSettings) -> None:
    """Download the models that these metrics need."""
    models = {
        "attack": settings.finetuned,
        "utility": settings.finetuned,
        "similarity": [settings.encoder],
        "indistinguishability": [settings.encoder],
        "perplexity": [settings.language_model],
    }
    for group in settings.metrics:
        for model in models.get(group, []):
            model_folder(model)
    if "identifiers" in settings.metrics:
        from veilcheck.base import entities

        entities.fetch()


def score_original(
    group: str, settings: ScoreSettings, corpus: pd.DataFrame, *, cache: Path, seed: int
) -> pd.DataFrame:
    """Observations of the original text. This also caches all that the cells of this dataset and group share."""
    store = Cache(cache)
    original = original_version(corpus, store)
    return _score(group, Job(settings, original.rows, store, seed), [original])


def score_cell(
    group: str,
    settings: ScoreSettings,
    corpus: pd.DataFrame,
    sanitized: pd.DataFrame,
    reconstructions: Mapping[str, pd.DataFrame],
    *,
    cache: Path,
    seed: int,
) -> pd.DataFrame:
    """Observations of a sanitized corpus and of each reconstruction of it."""
    store = Cache(cache)
    original = original_version(corpus, store)
    noisy = sanitized_version(original, sanitized)
    versions = [noisy, *(reconstructed_version(noisy, name, frame, store) for name, frame in reconstructions.items())]
    return _score(group, Job(settings, original.rows, store, seed), versions)


def _score(group: str, job: Job, versions: list[Version]) -> pd.DataFrame:
    # Statuses are counted on every row, whatever sample the group scores.
    frames = [one.observe(STATUS_SHARE, NONE, one.rows, value=0.0, truth=one.rows["label"]) for one in versions]
    needs = GROUPS[group].needs
    if needs and job.documents.loc[job.documents["split"] == "test", needs].isna().all():
        _log.warning("The test split has no %ss, so the %s metrics are left out.", needs, group)
    else:
        cap = next((cap for name, cap in job.settings.sample.items() if name == group), len(job.documents))
        documents = _sample(job.documents, cap, trains=needs is not None)
        sample = cap if len(documents) < len(job.documents) else 0
        scored = documents[documents["split"] == "test"] if needs else documents
        versions = [_within(version, documents, scored, sample) for version in versions]
        module, _, function = GROUPS[group].scorer.partition(":")
        scorer: Scorer = getattr(import_module(f"{__package__}.{module}"), function)
        train_is_sampled = bool((job.documents["split"] == "train").sum() > cap)
        frames += scorer(replace(job, documents=documents, train_is_sampled=train_is_sampled), versions)
    frame = pd.concat(frames, ignore_index=True).reindex(columns=[*_NAMES, *_NUMBERS])
    names = {name: frame[name].astype(object).fillna("").astype(str).astype("category") for name in _NAMES}
    return frame.fillna({"weight": 1.0}).astype(_NUMBERS).assign(**names)


def _sample(documents: pd.DataFrame, cap: int, trains: bool) -> pd.DataFrame:
    """Test documents come first, so a sample holds a smaller one of a reconstructor. A classifier needs both splits."""
    return documents.groupby("split").head(cap) if trains else documents.head(cap)


def _within(version: Version, documents: pd.DataFrame, scored: pd.DataFrame, sample: int) -> Version:
    rows = version.rows[version.rows["position"].isin(documents["position"])]
    held = int(scored["position"].isin(rows["position"]).sum())
    return replace(version, rows=rows, sample=held if held < len(scored) else sample)
