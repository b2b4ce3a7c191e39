"""The `linking` group: how often someone who holds an original, or ten words of it, picks out its protected text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from veilcheck.base.parts import Needs
from veilcheck.score.corpus.metric import Frames, Metric, Scoring, StageTexts
from veilcheck.score.corpus.metrics.similarity import Similarity
from veilcheck.score.definitions import RATE, Definition


@dataclass
class Linking(Metric):
    shared_encoding: Mapping[str, Any] | None
    """The `encoder` and `embeddings` of a group that embeds the same documents anyway. Without one, no model runs."""
    device: str

    name = "linking"
    _runs_mechanism = True
    _definitions: ClassVar = {"linked_share": Definition("Texts linked to their original", "lower", "privacy", RATE)}

    @classmethod
    def needs(cls, settings: Mapping[str, Any]) -> Needs:
        return Similarity.needs(encoding) if (encoding := settings["shared_encoding"]) else Needs()

    def _observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        from veilcheck.score.corpus.linking.adversary import FRAGMENT, FULL, Adversary, pools

        adversary = Adversary(scoring)
        if self.shared_encoding:
            embedded_stages = Similarity(**self.shared_encoding, device=self.device)._embedded(scoring, stages)
        else:
            embedded_stages = ((stage, {}) for stage in stages)
        for stage, embedded in embedded_stages:
            for pool in pools(stage, stages):
                for method, ranks in adversary.search(stage, pool, (FULL, FRAGMENT), embedded).items():
                    linked = {scorer: found.linked for scorer, found in ranks.items()}
                    yield adversary.best(pool, method, linked, max).assign(metric="linked_share", method=method)
