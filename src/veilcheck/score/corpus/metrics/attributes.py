"""The `attributes` group: how often a private fact is inferred from all that is published about a person."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from veilcheck.score.corpus.catalog import ATTRIBUTE_ACCURACY
from veilcheck.score.corpus.metric import Frames, Output, Scoring, StageTexts
from veilcheck.score.corpus.metrics.similarity import Similarity
from veilcheck.score.definitions import leak_share


class Attributes(Similarity):
    name = "attributes"
    definitions: ClassVar = {ATTRIBUTE_ACCURACY: leak_share("People whose attribute is inferred", "attributes")}

    def observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        import pandas as pd

        from veilcheck.score.corpus.attributes.attack import Target, by_classifiers, by_llm

        if "attributes" not in scoring.documents:
            return
        for stage, by_mode in self._embedded(scoring, [stage for stage in stages if len(stage.rows)]):
            embedded = by_mode[self.embeddings[0]]
            targets = list(Target.each(stage, embedded.embed))
            read = np.concatenate([target.profiles.texts.index for target in targets])
            others = stage.published.loc[np.setdiff1d(read, stage.ok.index)]
            vectors = np.vstack([embedded.texts, embedded.embed(others["text"].tolist())])
            by_row = pd.DataFrame(vectors, stage.ok.index.append(others.index))
            for target in targets:
                yield from by_classifiers(target, by_row)
            for name, llm in scoring.llms.items():
                yield from by_llm(name, llm, targets)

    def observe_unpaired(self, scoring: Scoring, output: Output) -> Frames:
        """Texts that come with their attributes are taken for people's, and attacked as the originals are."""
        return self.observe(replace(scoring, documents=output.texts.rows), [output.texts])
