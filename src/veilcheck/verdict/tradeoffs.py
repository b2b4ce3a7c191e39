"""The best setting of a study: the most useful text for what the strongest attacker still learns."""

from veilcheck.base.settings import NONE
from veilcheck.score.corpus.catalog import FEWER_ATTACKS, HIGHER_ON_SAMPLE, KEY_COLUMNS
from veilcheck.verdict.row import Row, widest


def best_settings(rows: list[Row]) -> list[Row]:
    """The `tradeoff_strongest_adjusted` row of each eligible setting, best first.

    The plain trade-off rewards noise, so a setting is eligible only if its utility clearly beats the majority guess,
    no flag voids it, and it was spared no attacker. Of several utility classifiers, the one that does best on that
    text speaks for it.
    """
    values = widest(row for row in rows if row["versus"] == NONE)
    utilities = {(_setting(row), row["method"]): row.value for row in values if row["metric"] == "utility_f1"}
    tradeoffs = [row for row in values if row["metric"] == "tradeoff_strongest_adjusted"]
    eligible = [row for row in tradeoffs if not row.void and not row.flagged("at_majority") and not was_spared(row)]
    best: dict[tuple[str, ...], Row] = {}
    for row in sorted(eligible, key=lambda row: -utilities.get((_setting(row), row["method"]), 0)):
        best.setdefault(_setting(row), row)
    return sorted(best.values(), key=lambda row: -row.value)


def was_spared(row: Row) -> bool:
    """Whether the row may owe its rank to attackers that it was spared, in full or beyond a sample."""
    return row.flagged(FEWER_ATTACKS) or row.flagged(HIGHER_ON_SAMPLE)


def _setting(row: Row) -> tuple[str, ...]:
    return tuple(row.at(KEY_COLUMNS[:6]).values())
