"""The `attack` and `utility` groups: classifiers of author and label, and the majority guess that they must beat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from veilcheck.base.rewriter import Status
from veilcheck.base.settings import NONE
from veilcheck.base.statistics import TOLERATED_SHARE
from veilcheck.score.corpus.cache import Arrays, fingerprint
from veilcheck.score.corpus.catalog import ORIGINAL
from veilcheck.score.corpus.linear import Linear
from veilcheck.score.corpus.versions import Job, Version

_FEWEST_IN_A_CLASS = 5


class Classifier(Protocol):
    """`name` is its `method`, and `identity` is all that shapes its training. Texts are tokens with spaces between."""

    name: str
    identity: str
    repeats: int

    def fit(self, texts: Sequence[str], targets: NDArray[np.intp], seed: int) -> Arrays: ...

    def predict(self, model: Arrays, texts: Sequence[str]) -> NDArray[np.intp]: ...


def attack(job: Job, versions: Sequence[Version]) -> Iterator[pd.DataFrame]:
    task = _Task(job, "author")
    for version in versions:
        if version.stage == ORIGINAL:
            yield task.majority(version, "attack_majority_f1")
        yield from task.classify(version, "attack_static_f1", static=True)
        yield from task.classify(version, "attack_adaptive_f1", static=False)


def utility(job: Job, versions: Sequence[Version]) -> Iterator[pd.DataFrame]:
    task = _Task(job, "label")
    for version in versions:
        if version.stage == ORIGINAL:
            yield task.majority(version, "utility_majority_f1")
        yield from task.classify(version, "utility_f1", static=False)


@dataclass(frozen=True)
class _Task:
    """Predicting one column. Documents that lack it take no part."""

    job: Job
    column: str

    def majority(self, original: Version, metric: str) -> pd.DataFrame:
        """The commonest class of the train split. A tie goes to the class that does best, as a baseline should."""
        test = original.only(self._split(original.rows, "test"))
        counts = self._split(original.ok, "train")[self.column].value_counts().sort_index()
        hits = test.ok[self.column].value_counts()
        guess = max(counts.index[counts == counts.max()], key=lambda name: hits.get(name, 0), default=None)
        return self._observe(test, metric, NONE, None if guess is None else np.full(len(test.ok), guess))

    def classify(self, version: Version, metric: str, *, static: bool) -> Iterator[pd.DataFrame]:
        """Train on the original's train split if `static`, and otherwise on this version's, if it has one."""
        has_train = (version.rows["split"] == "train").any() or not (self.job.documents["split"] == "train").any()
        if not (static or has_train):
            return
        for classifier in self._classifiers():
            for repeat, rows in version.rows.groupby("repeat"):
                test = version.only(self._split(rows, "test"))
                offered = self._split(self.job.documents if static else rows, "train")
                train = offered[offered["status"] == Status.OK]
                flags = ["undertrained"] if self._too_few(train, offered, test.ok) else []
                flags += ["trained_on_sample"] if self.job.train_is_sampled else []
                flags += [] if has_train else ["static_only"]
                for run in range(classifier.repeats):
                    guesses = self._guess(classifier, train, test.ok, self.job.seed + run, keep=static)
                    observed = self._observe(test, metric, classifier.name, guesses)
                    yield observed.assign(repeat=repeat * classifier.repeats + run, flags=";".join(flags))

    def _classifiers(self) -> Iterator[Classifier]:
        yield Linear()
        for model in self.job.settings.finetuned:
            from veilcheck.score.corpus.finetuned import Finetuned

            yield Finetuned(model, self.job.settings.finetuning, self.job.settings.device)

    def _split(self, rows: pd.DataFrame, split: str) -> pd.DataFrame:
        return rows[(rows["split"] == split) & rows[self.column].notna()]

    def _too_few(self, train: pd.DataFrame, offered: pd.DataFrame, test: pd.DataFrame) -> bool:
        """Whether failed rows thinned the train split, or too many test documents are of classes hardly seen."""
        seen = train[self.column].value_counts().reindex(test[self.column], fill_value=0)
        thinned = len(train) < (1 - TOLERATED_SHARE) * (offered["original"] != "").sum()
        return bool(thinned or (seen < _FEWEST_IN_A_CLASS).sum() > TOLERATED_SHARE * len(test))

    def _guess(
        self, classifier: Classifier, train: pd.DataFrame, test: pd.DataFrame, seed: int, *, keep: bool
    ) -> NDArray[np.str_] | None:
        """Guesses are always cached. The model is too if `keep`: the static attacker serves every cell."""
        if train.empty or test.empty:
            return None
        targets, classes = pd.factorize(train[self.column], sort=True)
        training = [classifier.identity, seed, fingerprint(train["text"], train[self.column].astype(str))]

        def fit() -> Arrays:
            return classifier.fit(train["text"].tolist(), targets, seed)

        def predict() -> NDArray[np.intp]:
            model = self.job.cache.arrays("classifiers", training, fit) if keep else fit()
            return classifier.predict(model, test["text"].tolist())

        return np.asarray(classes[self.job.cache.array("guesses", [training, fingerprint(test["text"])], predict)])

    def _observe(self, test: Version, metric: str, method: str, guesses: NDArray[np.str_] | None) -> pd.DataFrame:
        if guesses is None:
            return test.observe(metric, method, value=np.nan)
        truth = test.ok[self.column].to_numpy()
        return test.observe(metric, method, value=(truth == guesses).astype(float), truth=truth, guess=guesses)
