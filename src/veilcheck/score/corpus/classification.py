"""Predicting the author or the label, and the majority guess that a classifier must beat."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from veilcheck.base.plugins import blaming, load_plugin
from veilcheck.base.rewriter import Status
from veilcheck.base.settings import NONE
from veilcheck.base.statistics import TOLERATED_SHARE
from veilcheck.score.corpus.cache import fingerprint
from veilcheck.score.corpus.metric import Frames, Scoring, StageTexts, readable

_FEWEST_IN_A_CLASS = 5


class Classifier(Protocol):
    """`name` is its `method`. Texts are tokens with spaces between."""

    name: str
    repeats: int

    @property
    def identity(self) -> str | None:
        """All that shapes its training. With one, its model is `Arrays`, and its work is cached."""

    def fit(self, texts: Sequence[str], targets: NDArray[np.intp], seed: int) -> Any: ...

    def predict(self, model: Any, texts: Sequence[str]) -> NDArray[np.intp]: ...


class PluginClassifier:
    """A user's scikit-learn estimator. It has no identity, so it is never cached: that would take a pickle."""

    identity = None
    repeats = 1

    def __init__(self, name: str, source: Path) -> None:
        self.name, self._source = name, source

    def fit(self, texts: Sequence[str], targets: NDArray[np.intp], seed: int) -> Any:
        from sklearn.base import clone

        with blaming(self.name, self._source):
            estimator = clone(load_plugin(self.name, self._source)())
            unset = [key for key, value in estimator.get_params().items() if value is None]
            estimator.set_params(**{key: seed % 2**32 for key in unset if key.endswith("random_state")})
            estimator.fit(readable(texts), targets)
        return estimator, np.unique(targets)

    def predict(self, model: Any, texts: Sequence[str]) -> NDArray[np.intp]:
        estimator, classes = model
        with blaming(self.name, self._source):
            guesses = np.asarray(estimator.predict(readable(texts)))
            if guesses.shape != (len(texts),) or not np.isin(guesses, classes).all():
                raise ValueError("predict must return one of the classes that it learnt for each text")
        return guesses.astype(np.intp)


@dataclass(frozen=True)
class Task:
    """Predicting one column. Documents that lack it take no part."""

    scoring: Scoring
    column: str
    classifiers: Sequence[Classifier]
    _unstored: dict[tuple[str, int], Any] = field(default_factory=dict)

    def majority(self, original: StageTexts, metric: str) -> pd.DataFrame:
        """The commonest class of what is trained on. A tie goes to the class that does best, as a baseline should."""
        test = replace(original, rows=self._tested(original.rows))
        train = original.ok if self._folds[-1] > 0 else self._training(original.ok, 0)
        counts = train[self.column].value_counts().sort_index()
        hits = test.ok[self.column].value_counts()
        guess = max(counts.index[counts == counts.max()], key=lambda name: hits.get(name, 0), default=None)
        return self._observe(test, metric, NONE, None if guess is None else np.full(len(test.ok), guess))

    def classify(self, stage: StageTexts, metric: str, *, static: bool) -> Frames:
        """In each fold, train on the others: of the original if `static`, and else of this stage, if it has them."""
        needed = pd.concat(self._training(self.scoring.documents, fold)["position"] for fold in self._folds)
        has_train = needed.isin(stage.rows["position"]).all()
        if not (static or has_train):
            return
        for classifier, (repeat, rows) in product(self.classifiers, stage.rows.groupby("repeat")):
            for fold, tested in self._tested(rows).groupby("fold"):
                test = replace(stage, rows=tested)
                offered = self._training(self.scoring.documents if static else rows, fold)
                train = offered[offered["status"] == Status.OK]
                flags = ["undertrained"] if self._too_few(train, offered, test.ok) else []
                flags += ["trained_on_sample"] if self.scoring.train_is_sampled else []
                flags += [] if has_train else ["static_only"]
                for run in range(classifier.repeats):
                    guesses = self._guess(classifier, train, test.ok, self.scoring.seed + run, fold, keep=static)
                    observed = self._observe(test, metric, classifier.name, guesses)
                    yield observed.assign(repeat=repeat * classifier.repeats + run, flags=";".join(flags))

    @property
    def _folds(self) -> list[int]:
        return sorted(self._tested(self.scoring.documents)["fold"].unique()) or [0]

    def _tested(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows[(rows["split"] == "test") & rows[self.column].notna()]

    def _training(self, rows: pd.DataFrame, fold: int) -> pd.DataFrame:
        return rows[(rows["fold"] != fold) & rows[self.column].notna()]

    def _too_few(self, train: pd.DataFrame, offered: pd.DataFrame, test: pd.DataFrame) -> bool:
        """Whether failed rows thinned the train split, or too many test documents are of classes hardly seen."""
        seen = train[self.column].value_counts().reindex(test[self.column], fill_value=0)
        thinned = len(train) < (1 - TOLERATED_SHARE) * (offered["original"] != "").sum()
        return bool(thinned or (seen < _FEWEST_IN_A_CLASS).sum() > TOLERATED_SHARE * len(test))

    def _guess(
        self, classifier: Classifier, train: pd.DataFrame, test: pd.DataFrame, seed: int, fold: int, *, keep: bool
    ) -> NDArray[np.str_] | None:
        """The model is kept if `keep`: the static attacker serves every cell."""
        if train.empty or test.empty:
            return None
        targets, classes = pd.factorize(train[self.column], sort=True)
        fit = partial(classifier.fit, train["text"].tolist(), targets, seed)
        if len(classes) == 1:
            return np.full(len(test), classes[0])
        if classifier.identity is None:
            model = self._unstored.setdefault((classifier.name, fold), cache(fit))() if keep else fit()
            return np.asarray(classes[classifier.predict(model, test["text"].tolist())])
        training = [classifier.identity, seed, fingerprint(train["text"], train[self.column].astype(str))]

        def predict() -> NDArray[np.intp]:
            model = self.scoring.cache.arrays("classifiers", training, fit) if keep else fit()
            return classifier.predict(model, test["text"].tolist())

        return np.asarray(classes[self.scoring.cache.array("guesses", [training, fingerprint(test["text"])], predict)])

    def _observe(self, test: StageTexts, metric: str, method: str, guesses: NDArray[np.str_] | None) -> pd.DataFrame:
        if guesses is None:
            return test.observe(metric, method, value=np.nan)
        truth = test.ok[self.column].to_numpy()
        return test.observe(metric, method, value=(truth == guesses).astype(float), truth=truth, guess=guesses)
