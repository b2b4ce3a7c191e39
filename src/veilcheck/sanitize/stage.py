"""The sanitize stage of a study."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from veilcheck.base import entities
from veilcheck.base.progress import progress
from veilcheck.base.tokens import tokenize
from veilcheck.sanitize.registry import mechanism_class
from veilcheck.sanitize.result import Totals
from veilcheck.sanitize.result import largely_unknown as largely_unknown
from veilcheck.sanitize.sanitizer import Sanitizer
from veilcheck.sanitize.settings import MechanismSettings, VectorSettings

_DOCUMENTS_AT_ONCE = 512


def check_mechanism(settings: MechanismSettings) -> None:
    """Import a plug-in, and check it against its settings."""
    if settings.source is not None:
        mechanism_class(settings)


def fetch(settings: MechanismSettings, vectors: VectorSettings) -> None:
    """Download what the mechanism needs, and fill the cache with its table, neighbours, lists or clusters."""
    if settings.redact_first or settings.kind == "redact":
        entities.fetch()
    if settings.uses_vectors:
        budget, epsilon = settings.variants()[0]
        open_sanitizer(settings, vectors, budget=budget, epsilon=epsilon, seed=None, stream="fetch")


def open_sanitizer(
    settings: MechanismSettings,
    vectors: VectorSettings,
    *,
    budget: str,
    epsilon: float | None,
    seed: int | None,
    stream: str,
    mean_tokens: float | None = None,
    external: Iterable[tuple[str, str]] = (),
) -> Sanitizer:
    """One cell's sanitizer. `stream` names the cell, and `external` holds the ids and texts of that baseline's file."""
    return Sanitizer(
        settings,
        epsilon,
        budget=budget,
        vectors=vectors,
        seed=seed,
        stream=stream,
        mean_tokens=mean_tokens,
        external=external,
    )


def sanitize_corpus(sanitizer: Sanitizer, corpus: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The frame and the metadata of a sanitized file."""
    ids, texts = corpus["id"].tolist(), corpus["text"].tolist()
    mean_tokens = sum(len(tokenize(text)) for text in texts) / max(1, len(texts))
    sanitizer.fix_budget(mean_tokens)
    columns: dict[str, list[Any]] = {"id": ids, "text": [], "tokens": [], "counts": [], "epsilon": []}
    totals = Totals()
    with progress("Sanitizing", len(texts)) as advance:
        for start in range(0, len(texts), _DOCUMENTS_AT_ONCE):
            batch = slice(start, start + _DOCUMENTS_AT_ONCE)
            result = sanitizer.sanitize(texts[batch], ids[batch])
            columns["text"] += result.texts
            columns["tokens"] += result.tokens
            columns["counts"] += [counts._asdict() for counts in result.counts]
            columns["epsilon"] += result.epsilons
            totals = totals.adding(result.counts)
            advance(len(result.texts))
    guarantee = totals.stamp(sanitizer.guarantee)
    return pd.DataFrame(columns), {
        "guarantee": guarantee.as_dict(),
        "guarantee_text": str(guarantee),
        "mean_tokens": mean_tokens,
        "totals": totals._asdict(),
    }
