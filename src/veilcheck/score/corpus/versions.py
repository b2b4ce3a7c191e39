"""Each stage's version of the documents, in the one form that every metric reads."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from veilcheck.base.rewriter import Status
from veilcheck.base.settings import NONE
from veilcheck.base.statistics import sample_order
from veilcheck.base.tokens import join, tokenize
from veilcheck.sanitize.result import largely_unknown
from veilcheck.score.corpus.cache import Cache, fingerprint
from veilcheck.score.corpus.catalog import ORIGINAL, RECONSTRUCTED, SANITIZED
from veilcheck.score.settings import ScoreSettings


@dataclass(frozen=True)
class Job:
    """What a group's scorer works with. `documents` are the rows of the original's `Version`."""

    settings: ScoreSettings
    documents: pd.DataFrame
    cache: Cache
    seed: int
    train_is_sampled: bool = False


@dataclass(frozen=True)
class Version:
    """One stage's text: a row for each document and repeat, in the order of `repeat` and `position`.

    `position` numbers the test documents in sample order, and then the train documents. `text` and `original` are
    tokens with a space between them, and `raw` is the original as it was written. `sample` is the number of documents
    if they are a sample, and otherwise 0.
    """

    stage: str
    reconstructor: str
    rows: pd.DataFrame
    sample: int = 0

    @property
    def ok(self) -> pd.DataFrame:
        return self.rows[self.rows["status"] == Status.OK]

    def observe(self, metric: str, method: str, scored: pd.DataFrame | None = None, **columns: Any) -> pd.DataFrame:
        """An observation for each row. `columns` hold values for the rows `scored`, by default those that are `ok`."""
        values = pd.DataFrame(columns, index=(self.ok if scored is None else scored).index)
        frame = self.rows[["id", "position", "repeat", "status", "largely_unknown"]].join(values)
        frame.loc[frame["value"].isna() & (frame["status"] == Status.OK), "status"] = Status.UNSCORED.value
        return frame.assign(
            stage=self.stage, reconstructor=self.reconstructor, sample=self.sample, metric=metric, method=method
        )

    def only(self, rows: pd.DataFrame) -> "Version":
        return replace(self, rows=rows)


def original_version(corpus: pd.DataFrame, cache: Cache) -> Version:
    """The train and test documents. No metric sees the prompt's examples."""
    order = [name for split in ("test", "train") for name in sample_order(corpus.loc[corpus["split"] == split, "id"])]
    rows = corpus.set_index("id").loc[order, ["text", "author", "label", "split"]].reset_index()
    rows = rows.assign(raw=rows["text"], original=_spaced(rows["text"], cache), position=np.arange(len(rows)))
    rows = rows.assign(text=rows["original"], repeat=0, status=Status.OK.value, largely_unknown=False)
    return Version(ORIGINAL, NONE, _mark_empty(rows))


def sanitized_version(original: Version, sanitized: pd.DataFrame) -> Version:
    found = sanitized.set_index("id").loc[original.rows["id"]]
    rows = original.rows.assign(
        text=pd.Series([" ".join(tokens) for tokens in found["tokens"]], dtype=str),
        sanitized_tokens=[len(tokens) for tokens in found["tokens"]],
        tokens=[counts["tokens"] for counts in found["counts"]],
        uncovered=[counts["uncovered"] for counts in found["counts"]],
        largely_unknown=np.array([largely_unknown(counts) for counts in found["counts"]], bool),
    )
    return Version(SANITIZED, NONE, _mark_empty(rows))


def reconstructed_version(sanitized: Version, name: str, reconstruction: pd.DataFrame, cache: Cache) -> Version:
    answers = reconstruction[["id", "repeat", "status"]].assign(text=_spaced(reconstruction["text"].fillna(""), cache))
    rows = sanitized.rows.drop(columns=["text", "repeat", "status"]).merge(answers, on="id")
    rows = rows.sort_values(["repeat", "position"], ignore_index=True)
    documents = rows["position"].nunique()
    return Version(RECONSTRUCTED, name, _mark_empty(rows), documents if documents < len(sanitized.rows) else 0)


def readable(spaced: Iterable[str]) -> list[str]:
    """Text as `identity` writes it, for models that read punctuation and spacing."""
    return [join(text.split()) for text in spaced]


def _spaced(texts: pd.Series, cache: Cache) -> pd.Series:
    spaced = cache.data("tokens", fingerprint(texts), lambda: [" ".join(tokenize(text)) for text in texts])
    return pd.Series(spaced, texts.index, dtype=str)


def _mark_empty(rows: pd.DataFrame) -> pd.DataFrame:
    """Nothing can be learnt from an empty text, so scoring it would read as privacy."""
    empty = (rows["original"] == "") | ((rows["text"] == "") & (rows["status"] == Status.OK))
    return rows.assign(status=rows["status"].astype(str).mask(empty, Status.EMPTY.value))
