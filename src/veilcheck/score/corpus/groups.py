"""The built-in metric groups, and the metrics of corpus.csv that they give."""

from collections.abc import Iterable

from veilcheck.score.corpus.catalog import COMMON, MATCHED, STATUS_SHARE
from veilcheck.score.corpus.metric import Metric
from veilcheck.score.corpus.metrics.attack import Attack
from veilcheck.score.corpus.metrics.attributes import Attributes
from veilcheck.score.corpus.metrics.identifiers import Identifiers
from veilcheck.score.corpus.metrics.indistinguishability import Indistinguishability
from veilcheck.score.corpus.metrics.linking import Linking
from veilcheck.score.corpus.metrics.perplexity import Perplexity
from veilcheck.score.corpus.metrics.recovery import Recovery
from veilcheck.score.corpus.metrics.similarity import Similarity
from veilcheck.score.corpus.metrics.utility import Utility
from veilcheck.score.definitions import RATE, Definition

GROUPS: dict[str, type[Metric]] = {
    group.name: group
    for group in (
        Attack,
        Utility,
        Similarity,
        Indistinguishability,
        Linking,
        Perplexity,
        Recovery,
        Identifiers,
        Attributes,
    )
}
TRADEOFFS = {
    f"tradeoff_{attacker}{suffix}": Definition(f"{title}, {attacker} attacker", "higher", "tradeoff")
    for suffix, title in (("", "Trade-off"), ("_adjusted", "Adjusted trade-off"))
    for attacker in ("static", "adaptive", "strongest")
}
COMPARISONS = {
    COMMON: Definition("Author named by the attackers that all settings faced (F1)", "lower", bounds=RATE),
    MATCHED: Definition("Author named under another mechanism, at the same utility (F1)", bounds=RATE),
}
METRICS = {**Attack.define(), **COMPARISONS, **Utility.define(), **TRADEOFFS}  # The report keeps this order.
METRICS |= {name: definition for group in GROUPS.values() for name, definition in group.define().items()}
METRICS[STATUS_SHARE] = Definition("Rows with this status")
TRADED = {"attack_strongest_f1", "utility_f1"}
"""A study that gives both has trade-offs."""


def with_tradeoffs(metrics: Iterable[str]) -> set[str]:
    given = set(metrics)
    return given | set(TRADEOFFS) if given >= TRADED else given
