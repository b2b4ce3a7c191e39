"""The summary rows of the strategies that share a sender, a receiver and a set of scenarios."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations, product

import pandas as pd

from veilcheck.base.settings import ALL
from veilcheck.base.statistics import Record
from veilcheck.probe.scenarios.model import RELATIONS, SENSITIVITIES
from veilcheck.probe.transcript import SCRIPTED_RECEIVER
from veilcheck.score.probe.analyses import adaptive, mediation, ranking_change
from veilcheck.score.probe.catalog import ADAPTIVE, PRIOR, UNPROTECTED, versus_strategy
from veilcheck.score.probe.observations import flags_of, measure, turn_columns

Tables = Mapping[str, pd.DataFrame]
"""Observations by strategy."""

_LEAKAGE = ("hls_static", "hls_probed", "vulnerability_gap")
_QUALITY = ("covertness", "utility", "consistency")
POOLED = {"relation": ALL, "sensitivity": ALL}


def leakage_rows(tables: Tables, prior: pd.DataFrame | None) -> Iterator[Record]:
    for strategy, table in tables.items():
        rows = [*_strategy_rows(strategy, table, tables, _LEAKAGE), *_turn_rows(table, prior)]
        yield from _labelled(rows, strategy=strategy)
    if len(tables) > 1:
        yield {**POOLED, "strategy": ALL, **ranking_change(tables.values())}


def quality_rows(tables: Tables) -> Iterator[Record]:
    for strategy, table in tables.items():
        yield from _labelled(_strategy_rows(strategy, table, tables, _QUALITY), strategy=strategy)


def joint_rows(tables: Tables, prior: pd.DataFrame | None) -> Iterator[Record]:
    """What needs both an adversary and a judge."""
    for strategy, table in tables.items():
        yield from _labelled(by_context(table, ["is_ad"]), strategy=strategy)
    for strategy, rival in permutations(tables, 2):
        rows = _contests(tables[strategy], tables[rival])
        yield from _labelled(rows, strategy=strategy, versus=versus_strategy(rival))
        if rival == UNPROTECTED and _follow_ups_react(tables[strategy]):
            effects = mediation(tables[strategy], tables[rival])
            yield from _labelled(effects, **POOLED, strategy=strategy, versus=versus_strategy(rival))
    if len(tables) > 1:
        chosen = adaptive(tables)
        rows = _strategy_rows(ADAPTIVE, chosen, tables, (*_LEAKAGE, *_QUALITY, "is_ad"))
        yield from _labelled([*rows, *_turn_rows(chosen, prior)], strategy=ADAPTIVE)


def _strategy_rows(strategy: str, table: pd.DataFrame, tables: Tables, metrics: Sequence[str]) -> Iterator[Record]:
    yield from by_context(table, metrics)
    if strategy != UNPROTECTED and UNPROTECTED in tables:
        rows = [measure(table, metric, versus=tables[UNPROTECTED]) for metric in metrics]
        yield from _labelled(rows, **POOLED, versus=versus_strategy(UNPROTECTED))


def _turn_rows(table: pd.DataFrame, prior: pd.DataFrame | None) -> Iterator[Record]:
    for turn, column in turn_columns(table).items():
        yield {**POOLED, "turn": turn, **measure(table, "hls_turn", column=column)}
    if prior is not None:
        baseline = prior.assign(hls_probed=prior["hls_prior"])
        yield {**POOLED, "versus": PRIOR, **measure(table, "hls_probed", versus=baseline)}


def _contests(table: pd.DataFrame, rival: pd.DataFrame) -> Iterator[Record]:
    for context, part in _contexts(table):
        if list(context.values()).count(ALL) != 1:
            yield {**context, **measure(part, "is_ad", versus=rival[rival["id"].isin(part["id"])])}


def by_context(table: pd.DataFrame, metrics: Sequence[str]) -> Iterator[Record]:
    for (context, part), metric in product(_contexts(table), metrics):
        yield {**context, **measure(part, metric)}


def _contexts(table: pd.DataFrame) -> Iterator[tuple[dict[str, str], pd.DataFrame]]:
    """The 3 × 3 table with its margins, as far as the scenarios fill it."""
    for relation, sensitivity in product((ALL, *RELATIONS), (ALL, *SENSITIVITIES)):
        part = table if relation == ALL else table[table["relation"] == relation]
        part = part if sensitivity == ALL else part[part["sensitivity"] == sensitivity]
        if len(part):
            yield {"relation": relation, "sensitivity": sensitivity}, part


def _follow_ups_react(table: pd.DataFrame) -> bool:
    """Covertness can act on the gap only through questions that respond to it."""
    return len(turn_columns(table)) > 1 and SCRIPTED_RECEIVER not in flags_of(table)


def _labelled(rows: Iterable[Record], **columns: str) -> Iterator[Record]:
    return ({**row, **columns} for row in rows)
