"""A user's scikit-learn estimator as a classifier."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from veilcheck.base.plugins import blaming, load_plugin
from veilcheck.score.corpus.texts import readable


class PluginClassifier:
    """It has no identity, so it is never cached: its model could be stored only as a pickle."""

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
