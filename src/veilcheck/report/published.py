"""The two papers' own figures, and the cells of a study that they belong beside."""

import csv
import re
from dataclasses import dataclass
from importlib.resources import files

from veilcheck.base.settings import NONE
from veilcheck.report import wording
from veilcheck.report.results import ResultFiles, within
from veilcheck.score.corpus.catalog import RECONSTRUCTED, SANITIZED
from veilcheck.verdict.row import Key

CORPUS_PAPER, PROBE_PAPER = "double-edged-sword", "say-something-else"

CORPUS_NOTES = (
    "Figures marked “paper” are from “The Double-edged Sword of LLM-based Data Reconstruction”. They stand beside "
    "this study's for reference, not as a target: its corpora, its LLMs and its neighbour search cannot be "
    "reproduced exactly.",
    "The paper's text takes the majority guess off Yelp's utility, but its tables do not: their trade-offs are the "
    "plain U/U₀ − P/P₀.",
    "On the mental-health corpus, 90 of its 96 trade-offs after reconstruction follow from the utility before "
    "reconstruction, and its adaptive attacker sits at the majority guess, 23.9, nearly everywhere.",
)
NOTHING_MATCHES = (
    "The study asks for the first paper's figures, but has none of its datasets: the presets yelp, enron and "
    "mental_health."
)
PROBE_NOTES = (
    "Figures marked “paper” are from “Say Something Else” (arXiv 2604.06409), pooled over its seven senders. Its "
    "prompts, scenarios and judges are not the ones used here, so they are for reference, not a target.",
)
_PROBE_FIGURES = {
    "is_ad": {"pseudonymize": 0.764, "suppress": 0.730, "none": 0.694, "generalize": 0.664},
    "vulnerability_gap": {"pseudonymize": 0.039, "suppress": 0.083, "generalize": 0.118},
    "covertness": {"pseudonymize": 4.35},
}


@dataclass(frozen=True)
class Published:
    """A paper's figure, on the scale of the summaries."""

    metric: str
    value: float

    def __str__(self) -> str:
        return wording.quantity(self.value, self.metric)


def probe_figure(metric: str, strategy: str) -> Published | None:
    value = _PROBE_FIGURES.get(metric, {}).get(strategy)
    return None if value is None else Published(metric, value)


class CorpusPaper:
    """The first paper's figures for one dataset of a study.

    A dataset is matched by its preset, a mechanism by its kind and a reconstructor by its model, or each by its name.
    """

    def __init__(self, results: ResultFiles, dataset: str) -> None:
        with (files("veilcheck.report") / "published-results.csv").open(encoding="utf-8") as file:
            records = list(csv.DictReader(file))
        own = {"dataset": dataset}
        presets = (file.setting("dataset", "preset") for file in within(results.corpora, own))
        preset = next(presets, None) or dataset
        self._figures = {
            (row["mechanism"] or NONE, row["budget"] or NONE, row["epsilon"] or NONE, row["stage"], row["metric"]): (
                round(float(row["value"]) / (100 if row["metric"].endswith("_f1") else 1), 6)
            )
            for row in records
            if row["dataset"] == preset
        }
        self._kinds = {
            file.key["mechanism"]: file.setting("mechanism", "kind") or file.key["mechanism"]
            for file in within(results.sanitized, own)
        }
        models = list(dict.fromkeys(row["stage"] for row in records if row["dataset"] == preset and row["mechanism"]))
        models = [model for model in models if model != SANITIZED]
        self._models = {
            file.key["reconstructor"]: model
            for file in within(results.reconstructed, own)
            for model in models
            if _bare(model) in _bare(f"{file.key['reconstructor']} {file.setting('llms', 'reconstruct')}")
        }
        self.other_stages: list[Key] = [
            {"stage": model, "reconstructor": NONE} for model in models if model not in self._models.values()
        ]
        """The paper's LLMs that the study does not run."""

    def figure(self, metric: str, key: Key) -> Published | None:
        stage = self._models.get(key["reconstructor"], "") if key["stage"] == RECONSTRUCTED else key["stage"]
        kind = self._kinds.get(key["mechanism"], key["mechanism"])
        value = self._figures.get((kind, key["budget"], key["epsilon"], stage, metric))
        return None if value is None else Published(metric, value)


def _bare(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())
