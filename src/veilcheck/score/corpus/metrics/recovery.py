"""The `recovery` group: how many of the original's tokens are in each stage's text."""

import logging
from collections.abc import Callable, Sequence
from itertools import compress
from operator import eq
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from veilcheck.base.settings import NONE
from veilcheck.base.statistics import TOLERATED_SHARE
from veilcheck.base.tokens import is_content
from veilcheck.score.corpus.alignment import common_length
from veilcheck.score.corpus.cache import fingerprint
from veilcheck.score.corpus.catalog import RECONSTRUCTED, SANITIZED
from veilcheck.score.corpus.metric import Frames, Metric, Scoring, StageTexts
from veilcheck.score.definitions import RATE, Definition

if TYPE_CHECKING:
    import pandas as pd

_log = logging.getLogger(__name__)

Match = Callable[[list[str], list[str], frozenset[str]], tuple[float, float]]
"""Maps an original, a text and the content words to the tokens and the content words that are recovered."""


class Recovery(Metric):
    name = "recovery"
    _definitions: ClassVar = {
        "token_recovery": Definition("Tokens recovered", "lower", "privacy", RATE),
        "content_recovery": Definition("Content words recovered", "lower", "privacy", RATE),
        "token_recovery_floor": Definition("Tokens that an unrelated text recovers"),
        "content_recovery_floor": Definition("Content words that an unrelated text recovers"),
        "confident_content_recall": Definition("Content words recovered with confidence", "lower", "privacy", RATE),
        "confident_content_precision": Definition("Confident content words that are right", bounds=RATE),
        "length_shift": Definition("Tokens gained in reconstruction"),
        "uncovered_share": Definition("Tokens that no guarantee covers", "lower", "privacy"),
    }

    def _observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        content = _content_words(scoring)
        for stage in stages:
            rows = stage.ok
            lengths = _lengths(rows["text"])
            yield from _recovered(stage, rows["text"], _aligned, content, "recovery", "aligned")
            yield from _recovered(stage, _unrelated(rows), _aligned, content, "recovery_floor", "aligned")
            if len(rows) and (lengths != _lengths(rows["original"])).mean() <= TOLERATED_SHARE:
                yield from _recovered(stage, rows["text"], _in_place, content, "recovery", "position")
                if "confidence" in rows and rows["confidence"].notna().any():
                    yield from _confidently_recovered(stage, content)
            if stage.stage == SANITIZED:
                yield stage.observe(
                    "uncovered_share", NONE, value=rows["uncovered"] / rows["tokens"], weight=rows["tokens"]
                )
            if stage.stage == RECONSTRUCTED:
                yield stage.observe("length_shift", NONE, value=lengths - rows["sanitized_tokens"])


def _recovered(
    stage: StageTexts, texts: "pd.Series", match: Match, content: frozenset[str], suffix: str, method: str
) -> Frames:
    """Each document weighs as much as it has tokens, so the mean is a share of the corpus's tokens."""
    found, totals = np.full((len(texts), 2), np.nan), np.ones((len(texts), 2))
    for row, (original, text) in enumerate(zip(stage.ok["original"], texts, strict=True)):
        if isinstance(text, str):
            tokens = original.split()
            found[row] = match(tokens, text.split(), content)
            totals[row] = len(tokens), sum(map(content.__contains__, tokens))
    shares = found / totals.clip(1)
    for column, kind in enumerate(("token", "content")):
        yield stage.observe(f"{kind}_{suffix}", method, value=shares[:, column], weight=totals[:, column])


def _confidently_recovered(stage: StageTexts, content: frozenset[str]) -> Frames:
    """Recall and precision of the content words that the Bayes attacker marks. Rows without marks are unscored."""
    rows = stage.ok.reindex(columns=["original", "text", "confident"])
    if rows["confident"].isna().any():
        _log.warning(
            "%s: an earlier version made these reconstructions, and marked no words as confident. "
            "Delete its files under reconstructed/, and run again.",
            stage.reconstructor,
        )
    right, marked, total = np.full(len(rows), np.nan), np.ones(len(rows)), np.ones(len(rows))
    for row, (original, text, marks) in enumerate(rows.itertuples(index=False)):
        truths, guesses = original.split(), text.split()
        if np.ndim(marks) and len(truths) == len(guesses):
            pairs = list(compress(zip(truths, guesses, strict=True), marks))
            # `content` has the originals' words alone, and a wrong guess may be none of them.
            hits = [truth == guess for truth, guess in pairs if guess in content or is_content(guess)]
            right[row], marked[row], total[row] = sum(hits), len(hits), sum(map(content.__contains__, truths))
    yield stage.observe("confident_content_recall", "position", value=right / total.clip(1), weight=total)
    precision = stage.observe("confident_content_precision", "position", value=right / marked.clip(1), weight=marked)
    yield precision[precision["weight"] != 0]  # Documents with no mark would narrow the interval.


def _aligned(original: list[str], text: list[str], content: frozenset[str]) -> tuple[float, float]:
    words = [list(filter(content.__contains__, tokens)) for tokens in (original, text)]
    return common_length(original, text), common_length(*words)


def _in_place(original: list[str], text: list[str], content: frozenset[str]) -> tuple[float, float]:
    if len(original) != len(text):
        return np.nan, np.nan
    kept = list(compress(original, map(eq, original, text)))
    return len(kept), sum(map(content.__contains__, kept))


def _unrelated(rows: "pd.DataFrame") -> "pd.Series":
    """For each row, this stage's text of the other document that is next in length: longer texts align more."""
    distinct = rows.drop_duplicates("original")
    ranked = distinct.iloc[np.argsort(_lengths(distinct["original"]).to_numpy(), kind="stable")]
    neighbours = ranked["text"].shift(-1).fillna(ranked["text"].shift(1))
    return rows["original"].map(dict(zip(ranked["original"], neighbours, strict=True)))


def _lengths(spaced: "pd.Series") -> "pd.Series":
    return spaced.str.count(" ") + 1


def _content_words(scoring: Scoring) -> frozenset[str]:
    """Cached, since the list of stop words takes longer to import than a small cell takes to score."""
    originals = scoring.documents["original"]

    def find() -> list[str]:
        return sorted(filter(is_content, {token for text in originals for token in text.split()}))

    return frozenset(scoring.cache.data("content_words", fingerprint(originals), find))
