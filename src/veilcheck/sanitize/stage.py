"""The sanitize stage of a study."""

import logging
from collections import Counter
from typing import Any

import pandas as pd

from veilcheck.base.hub import model_folder
from veilcheck.base.progress import progress
from veilcheck.base.rewriter import Listed, Texts
from veilcheck.base.settings import parse_epsilon
from veilcheck.base.tokens import tokens_of
from veilcheck.corpus.split import folds_of
from veilcheck.llm.asker import Asker
from veilcheck.llm.interface import Llm
from veilcheck.sanitize.inputs import check_texts
from veilcheck.sanitize.result import Totals, guarantee_record
from veilcheck.sanitize.sanitizer import Sanitizer
from veilcheck.sanitize.settings import MechanismSettings, VectorSettings

_DOCUMENTS_AT_ONCE = 512
_log = logging.getLogger(__name__)


def fetch(settings: MechanismSettings, vectors: VectorSettings | None) -> None:
    """Download what the mechanism needs, and fill the cache with its table, neighbours, lists or clusters."""
    for model in settings.needs.models:
        model_folder(model)
    if settings.uses_vectors:
        budget, epsilon = settings.variants()[0]
        open_sanitizer(settings, vectors, budget=budget, epsilon=epsilon, seed=None, stream="fetch")


def open_sanitizer(
    settings: MechanismSettings,
    vectors: VectorSettings | None,
    *,
    budget: str,
    epsilon: float | str | None,
    seed: int | None,
    stream: str,
    mean_tokens: float | None = None,
    llm: Llm | None = None,
    allow_obscenities: bool = True,
) -> Sanitizer:
    """One cell's sanitizer. `stream` names the cell, and `epsilon` may be spelled as in a path.

    As in the paper, only the entry's own `max_token_epsilon` caps a short text, and the table is whole. Text that is to
    be published needs `allow_obscenities=False`.
    """
    return Sanitizer(
        settings,
        parse_epsilon(epsilon),
        budget=budget,
        vectors=vectors or VectorSettings(),
        seed=seed,
        stream=stream,
        mean_tokens=mean_tokens,
        cap_short_texts=False,
        allow_obscenities=allow_obscenities,
        llm=Asker(llm),
    )


def given_rows(corpus: pd.DataFrame) -> pd.DataFrame:
    """What a study lets a corpus mechanism see: neither the examples nor the test split, which is the first fold."""
    return corpus[(corpus["split"] != "example") & (folds_of(corpus) != 0)]


def sanitize_corpus(
    sanitizer: Sanitizer, corpus: pd.DataFrame, *, screen: bool = False, columns: int = 1
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The frame and the metadata of a sanitized file. A row that is not `ok` has no text.

    With `screen`, a rewriter's refusal or error message is a failed row. That check reads the original, so it is for
    studies alone: in a release, which rows it withheld would lie outside the guarantee. Each run of `columns`
    rows is one document, and shares its budget.
    """
    ids, texts, tokens = corpus["id"].tolist(), check_texts(corpus["text"]), tokens_of(corpus)
    listed = list(map(Listed, *(corpus.get(key, [()] * len(corpus)) for key in ("identifiers", "sensitive_terms"))))
    mean_tokens = sum(map(len, tokens)) / max(1, len(texts))
    sanitizer.fix_budget(mean_tokens)
    table: dict[str, list[Any]] = {"id": ids, "text": [], "tokens": [], "counts": [], "epsilon": [], "status": []}
    totals, failed, settings = Totals(), 0, sanitizer._settings
    # Another tool's texts go in one batch, so that an error message that repeats among them is noticed.
    at_once = _DOCUMENTS_AT_ONCE * columns if settings.takes_any_text else max(1, len(texts))
    with progress("Sanitizing", len(texts)) as advance:
        for start in range(0, len(texts), at_once):
            batch = slice(start, start + at_once)
            given = Texts(texts[batch], list(map(str, ids[batch])), tokens[batch], listed=listed[batch])
            result = sanitizer._sanitize(given, screen=screen and not settings.is_baseline, columns=columns)
            table["text"] += result.texts
            table["tokens"] += result.tokens
            table["counts"] += [counts._asdict() for counts in result.counts]
            table["epsilon"] += result.epsilons
            table["status"] += [status.value for status in result.statuses]
            totals = totals.adding(result.counts)
            failed += result.failed
            advance(len(result.texts))
    if failed:
        faults = Counter(status for status, own in zip(table["status"], tokens, strict=True) if own and status != "ok")
        _log.warning(
            "%s gave no usable text for %d of %d documents (%s). No score speaks for these rows.",
            sanitizer.guarantee.mechanism,
            failed,
            len(texts),
            ", ".join(f"{count} {status}" for status, count in faults.most_common()),
        )
    return pd.DataFrame(table), guarantee_record(sanitizer.guarantee, totals) | {"mean_tokens": mean_tokens}
