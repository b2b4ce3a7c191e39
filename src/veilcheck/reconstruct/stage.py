"""Reconstruction of one sanitized corpus, and reconstructors that know public text alone."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from veilcheck.base.errors import InputError
from veilcheck.base.rewriter import Rewriter, Status
from veilcheck.base.statistics import sample_order
from veilcheck.base.tokens import normalize
from veilcheck.corpus.settings import EXAMPLES
from veilcheck.llm.interface import Llm, Request
from veilcheck.reconstruct.prompt import Example, read_template
from veilcheck.reconstruct.prompted import TOO_LONG_REMEDY, LlmReconstructor, Questions, warn_of_faults
from veilcheck.reconstruct.settings import ReconstructorSettings

if TYPE_CHECKING:
    from veilcheck.sanitize.sanitizer import Sanitizer


def check(settings: ReconstructorSettings) -> None:
    """Raise `InputError` if the user's prompt cannot be used."""
    if settings.prompt:
        read_template(settings.prompt)


def requests_for(
    settings: ReconstructorSettings,
    corpus: pd.DataFrame,
    sanitized: pd.DataFrame,
    *,
    sanitizer: Callable[[], "Sanitizer"],
) -> list[Request]:
    """Exactly the requests that `reconstruct` sends."""
    if settings.kind == "bayes":
        return []
    targets = _targets(settings, corpus, sanitized)
    questions = _questions(settings, corpus, sanitized, sanitizer)
    return questions.requests(targets["text"].tolist(), targets["id"].tolist(), settings.repeats)


def reconstruct(
    settings: ReconstructorSettings,
    corpus: pd.DataFrame,
    sanitized: pd.DataFrame,
    *,
    sanitizer: Callable[[], "Sanitizer"],
    llm: Llm | None,
    seed: int,
) -> pd.DataFrame:
    """A row for each attacked document and repeat: id, repeat, text, status, confidence.

    A row that is not `ok` has no text. `confidence` is the share of tokens that the Bayes attacker expects to be right.
    """
    targets = _targets(settings, corpus, sanitized)
    ids = targets["id"].tolist()
    if settings.kind == "bayes":
        from veilcheck.reconstruct.bayes.attack import attack_corpus

        guesses = attack_corpus(sanitizer(), corpus, targets, prior=settings.prior, seed=seed)
        texts, statuses = [guess.text for guess in guesses], [guess.status for guess in guesses]
        confidence = [guess.mean_confidence for guess in guesses]
    else:
        assert llm is not None
        reconstructor = LlmReconstructor(_questions(settings, corpus, sanitized, sanitizer), llm)
        answers = reconstructor.answers(targets["text"].tolist(), ids, settings.repeats)
        texts, statuses = [answer.text for answer in answers], [answer.status for answer in answers]
        confidence = [np.nan] * len(answers)
        if set(statuses) - {Status.EMPTY} == {Status.TOO_LONG}:
            raise InputError(f"No document fits the context of {settings.llm} beside the examples. {TOO_LONG_REMEDY}.")
        warn_of_faults(str(settings.llm), statuses)
    return pd.DataFrame(
        {
            "id": pd.Series(ids * settings.repeats, dtype=str),
            "repeat": np.repeat(np.arange(settings.repeats), len(ids)),
            "text": pd.Series(texts, dtype=str),
            "status": pd.Series([status.value for status in statuses], dtype=str),
            "confidence": np.array(confidence, dtype=float),
        }
    )


def public_reconstructor(settings: ReconstructorSettings, sanitizer: "Sanitizer", llm: Llm | None) -> Rewriter:
    """A reconstructor whose examples or prior are public text, whatever its settings say.

    It learns nothing from what it rewrites, and a row that is not `ok` keeps the text that it came with.
    """
    if settings.kind == "bayes":
        from veilcheck.reconstruct.bayes.attack import PublicAttacker

        if sanitizer.mechanism is None:
            raise InputError(
                f"The Bayes attacker inverts a word mechanism, and {sanitizer.guarantee.mechanism} is a baseline. "
                "Use an LLM as its reconstructor, or none."
            )
        return PublicAttacker(sanitizer)
    assert llm is not None
    return LlmReconstructor(Questions(settings, _public_examples(sanitizer)), llm)


def _targets(settings: ReconstructorSettings, corpus: pd.DataFrame, sanitized: pd.DataFrame) -> pd.DataFrame:
    if settings.sample is None:
        ids = corpus.loc[corpus["split"] != "example", "id"]
    else:
        ids = sample_order(corpus.loc[corpus["split"] == "test", "id"])[: settings.sample]
    return sanitized[sanitized["id"].isin(ids)]


def _questions(
    settings: ReconstructorSettings, corpus: pd.DataFrame, sanitized: pd.DataFrame, sanitizer: Callable[[], "Sanitizer"]
) -> Questions:
    if settings.examples == "public":
        return Questions(settings, _public_examples(sanitizer()))
    pairs = corpus[corpus["split"] == "example"].merge(sanitized[["id", "text"]], on="id", suffixes=("", "_sanitized"))
    # Copies of an example are held out with it, so there may be more than three.
    pairs = pairs[~pairs["text"].map(normalize).duplicated()].head(EXAMPLES)
    return Questions(settings, list(map(Example, pairs["text_sanitized"], pairs["text"])))


def _public_examples(sanitizer: "Sanitizer") -> list[Example]:
    from veilcheck.corpus.public import public_texts

    texts = public_texts(EXAMPLES)
    return list(map(Example, sanitizer.rewrite(texts, [f"public-{n}" for n in range(EXAMPLES)]).texts, texts))
