"""Attackers that know the word mechanism: through its noise, on more draws of it, and both combined."""

from dataclasses import replace

import numpy as np
import pandas as pd

from veilcheck.sanitize.document.redact import redact
from veilcheck.sanitize.sanitizer import Sanitizer
from veilcheck.score.corpus import more_draws, through_noise
from veilcheck.score.corpus.cache import fingerprint
from veilcheck.score.corpus.catalog import INFORMED_ATTACKERS
from veilcheck.score.corpus.classification import Split, Task
from veilcheck.score.corpus.linear import Dense, Linear
from veilcheck.score.corpus.metric import Frames, Scoring, StageTexts

_DRAWS_WEIGHT, _STATIC_WEIGHT = 0.3, 1.5


def attack_original(task: Task, original: StageTexts, metric: str) -> Frames:
    """The same attackers where there is no noise, which shows whether they work at all."""
    for split in task.splits(original, original.rows):
        if not split.is_learnable:
            yield from _unlearnt(split, metric)
            continue
        linear = task.scores(Linear(), split, keep=True)
        yield from _observe(split, metric, _through(None, split), linear, linear)


def attack_sanitized(task: Task, stage: StageTexts, metric: str, sanitizer: Sanitizer) -> Frames:
    """One attacker for each fold meets all repeats of the noise."""
    scoring, settings, seed = task.scoring, sanitizer._settings, task.scoring.seed % 2**63
    if settings.redact_first:
        stage = replace(stage, rows=stage.rows.assign(original=stage.rows["position"].map(_redacted(scoring))))
    known = stage.ok[stage.ok["author"].notna()]
    with settings.blaming():
        noise, draws = through_noise.Noise(sanitizer._part, seed), more_draws.Draws(sanitizer._part, known, seed)
    for split in task.splits(stage, stage.rows[stage.rows["draw"] == 0]):
        if not split.is_learnable:
            yield from _unlearnt(split, metric)
            continue
        with settings.blaming():
            bayes = _through(noise, split)
        train, test = (known.index.isin(rows.index) for rows in (split.train, split.test.ok))
        adaptive = more_draws.scores(draws, train, split.targets, test)
        static = task.scores(
            Linear(), replace(split, train=split.train.assign(text=split.train["original"])), keep=True
        )
        yield from _observe(split, metric, bayes, adaptive, static)


def _redacted(scoring: Scoring) -> pd.Series:
    """What the mechanism is given under `redact_first`, by position. All cells share it."""
    texts = scoring.documents["raw"].tolist()
    redacted = scoring.cache.data("redacted", fingerprint(texts), lambda: list(map(" ".join, redact(texts))))
    return pd.Series(redacted, scoring.documents["position"])


def _through(noise: through_noise.Noise | None, split: Split) -> Dense:
    train, test = split.train["original"].tolist(), split.test.ok
    return through_noise.scores(noise, train, split.targets, test["text"].tolist(), test["epsilon"].to_numpy())


def _observe(split: Split, metric: str, bayes: Dense, adaptive: Dense, static: Dense) -> Frames:
    # Naive Bayes is too sure of itself where it has much evidence, and would drown the others.
    tempered = bayes / bayes.std(axis=1, keepdims=True).clip(1)
    combined = tempered + _DRAWS_WEIGHT * adaptive + _STATIC_WEIGHT * static
    for method, scores in zip(INFORMED_ATTACKERS, (bayes, adaptive, combined), strict=True):
        yield split.observe(metric, method, scores.argmax(axis=1))


def _unlearnt(split: Split, metric: str) -> Frames:
    return (split.observe(metric, method, np.zeros(len(split.test.ok), np.intp)) for method in INFORMED_ATTACKERS)
