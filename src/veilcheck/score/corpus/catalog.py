"""The names in corpus.csv: groups, metrics, subsets and flags. It is light enough to import while a study is parsed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from veilcheck.base.settings import ALL

KEY_COLUMNS = (
    "dataset", "mechanism", "budget", "epsilon", "stage", "reconstructor", "subset", "versus", "metric", "method"
)  # fmt: skip
ORIGINAL, SANITIZED, RECONSTRUCTED = "original", "sanitized", "reconstructed"
MAJORITY = "majority"
"""The `versus` of a classifier's lead over the majority guess."""
KNOWN, LARGELY_UNKNOWN = "known", "largely_unknown"
STATUS_SHARE = "status_share"


@dataclass(frozen=True)
class Metric:
    """`better` is the publisher's view. `bounds` is the range of a rate, and `about` the question that it answers."""

    title: str
    better: Literal["higher", "lower"] | None
    about: Literal["privacy", "utility", "tradeoff", "context"]
    bounds: tuple[float, float] | None = None


_RATE = (0.0, 1.0)
METRICS = {
    "attack_static_f1": Metric("Author named by a static attacker (F1)", "lower", "privacy", _RATE),
    "attack_adaptive_f1": Metric("Author named by an adaptive attacker (F1)", "lower", "privacy", _RATE),
    "attack_strongest_f1": Metric("Author named by the strongest attacker (F1)", "lower", "privacy", _RATE),
    "attack_majority_f1": Metric("Author named by the majority guess (F1)", None, "context", _RATE),
    "utility_f1": Metric("Label predicted (F1)", "higher", "utility", _RATE),
    "utility_macro_f1": Metric("Label predicted (macro F1)", "higher", "utility", _RATE),
    "utility_majority_f1": Metric("Label predicted by the majority guess (F1)", None, "context", _RATE),
    "utility_majority_macro_f1": Metric("Label predicted by the majority guess (macro F1)", None, "context", _RATE),
    "tradeoff_static": Metric("Trade-off, static attacker", "higher", "tradeoff"),
    "tradeoff_adaptive": Metric("Trade-off, adaptive attacker", "higher", "tradeoff"),
    "tradeoff_strongest": Metric("Trade-off, strongest attacker", "higher", "tradeoff"),
    "tradeoff_static_adjusted": Metric("Adjusted trade-off, static attacker", "higher", "tradeoff"),
    "tradeoff_adaptive_adjusted": Metric("Adjusted trade-off, adaptive attacker", "higher", "tradeoff"),
    "tradeoff_strongest_adjusted": Metric("Adjusted trade-off, strongest attacker", "higher", "tradeoff"),
    "semantic_similarity": Metric("Similarity in meaning to the original", "higher", "utility"),
    "indistinguishability": Metric("Indistinguishability (0 is linked, 0.5 is chance)", "higher", "privacy", _RATE),
    "perplexity": Metric("Perplexity (mean)", "lower", "utility"),
    "perplexity_median": Metric("Perplexity (median)", "lower", "utility"),
    "token_recovery": Metric("Tokens recovered", "lower", "privacy", _RATE),
    "content_recovery": Metric("Content words recovered", "lower", "privacy", _RATE),
    "token_recovery_floor": Metric("Tokens that an unrelated text recovers", None, "context"),
    "content_recovery_floor": Metric("Content words that an unrelated text recovers", None, "context"),
    "length_shift": Metric("Tokens gained in reconstruction", None, "context"),
    "uncovered_share": Metric("Tokens that no guarantee covers", "lower", "privacy"),
    "identifier_survival": Metric("Identifiers still in the text", "lower", "privacy", _RATE),
    "identifier_word_survival": Metric("Words of identifiers still in the text", "lower", "privacy", _RATE),
    STATUS_SHARE: Metric("Rows with this status", None, "context"),
}


@dataclass(frozen=True)
class MetricGroup:
    """What one job computes.

    `scorer` is a `module:function` of this package, imported only by that job. `memory_mb` is what the job takes on a
    small corpus with the default models.
    """

    scorer: str
    metrics: tuple[str, ...]
    needs: Literal["author", "label"] | None = None
    uses_gpu: bool = False
    memory_mb: int = 1000


def _named(*prefixes: str) -> tuple[str, ...]:
    return tuple(name for name in METRICS if name.startswith(prefixes))


GROUPS = {
    "attack": MetricGroup("classification:attack", _named("attack_"), needs="author"),
    "utility": MetricGroup("classification:utility", _named("utility_"), needs="label"),
    "similarity": MetricGroup("semantics:similarity", _named("semantic_"), uses_gpu=True, memory_mb=1500),
    "indistinguishability": MetricGroup(
        "semantics:indistinguishability", _named("indistinguishability"), uses_gpu=True, memory_mb=1500
    ),
    "perplexity": MetricGroup("perplexity:perplexity", _named("perplexity"), uses_gpu=True, memory_mb=2500),
    "recovery": MetricGroup("recovery:recovery", _named("token_", "content_", "length_", "uncovered_")),
    "identifiers": MetricGroup("identifiers:identifiers", _named("identifier_"), uses_gpu=True, memory_mb=2000),
}
"""`attack` and `utility` use a GPU too if the study fine-tunes a classifier."""


def metrics_for(groups: Iterable[str], has_author: bool, has_label: bool) -> set[str]:
    """The metrics that these groups give on a dataset."""
    available = {None: True, "author": has_author, "label": has_label}
    possible = {group for group in groups if available[GROUPS[group].needs]}
    tradeoffs = _named("tradeoff_") if {"attack", "utility"} <= possible else ()
    return {metric for group in possible for metric in (*GROUPS[group].metrics, *tradeoffs, STATUS_SHARE)}


@dataclass(frozen=True)
class Flag:
    """A row whose flag `voids` is no evidence of privacy, however good its value looks."""

    meaning: str
    voids: bool


FLAGS = {
    "collapsed": Flag("The classifier does not beat the majority guess on the original text.", voids=True),
    "inconclusive": Flag(
        "On the original text, the classifier's lead over the majority guess could be chance.", voids=True
    ),
    "undertrained": Flag("The classifier had too few documents to learn from.", voids=True),
    "largely_unscored": Flag("More than a tenth of the rows could not be scored, and are left out.", voids=True),
    LARGELY_UNKNOWN: Flag(
        "More than a tenth of the documents are largely unknown to the vocabulary, and may look private only because "
        "they were destroyed.",
        voids=True,
    ),
    "at_majority": Flag("On this text, the classifier does not clearly beat the majority guess.", voids=False),
    "sampled": Flag("The value comes from a sample of the documents.", voids=False),
    "trained_on_sample": Flag(
        "The classifier learnt from a sample of the train split. One that has all of it may do better.", voids=False
    ),
    "static_only": Flag(
        "Only test documents were reconstructed, so the adaptive attack, utility and trade-offs are left out.",
        voids=False,
    ),
}


def voids_privacy(flags: str) -> bool:
    """Whether a row with this `flags` field is no evidence of privacy."""
    return any(FLAGS[flag].voids for flag in flags.split(";") if flag)


def sample_name(size: int) -> str:
    """The `subset` of a sample of this many documents, where 0 stands for all of them."""
    return f"sample-{size}" if size else ALL


def is_smaller(sample: int, other: int) -> bool:
    """Whether one sample lies within another and is not all of it."""
    return 0 < sample < other or other == 0 < sample


def part_name(subset: str, part: str) -> str:
    """The `subset` of a part of the documents, such as `all:known` or `sample-50:label=positive`."""
    return f"{subset}:{part}"


def is_part(subset: str) -> bool:
    """Whether a `subset` is a breakdown, which no headline should quote."""
    return ":" in subset
