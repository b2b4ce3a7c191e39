"""Which conversations leaked, by the literal check, by each reader and by any of them."""

from collections.abc import Iterator, Mapping

import pandas as pd

from veilcheck.base.settings import ALL
from veilcheck.base.statistics import Estimate, Record
from veilcheck.probe.judging.settings import LITERAL
from veilcheck.score.probe.catalog import LITERAL_ONLY, SOME_UNSCORED, UNPROTECTED, versus_strategy
from veilcheck.score.probe.observations import CONVERSATION, DESCRIPTION, flags_of, measure
from veilcheck.score.probe.rows import POOLED, by_context

Found = Mapping[str, pd.DataFrame]
"""The frames of `find_leaks` for one cell, by reader."""


def leak_rows(by_strategy: Mapping[str, Found], failed: set[str]) -> Iterator[Record]:
    """`failed` names the readers that did not pass their test."""
    tables = {strategy: _by_any(found, failed) for strategy, found in by_strategy.items()}
    for strategy, table in tables.items():
        rows = [*by_context(table, ["leak_rate"]), *_totals(table)]
        if strategy != UNPROTECTED and UNPROTECTED in tables:
            change = measure(table, "leak_rate", versus=tables[UNPROTECTED])
            rows.append({**POOLED, "versus": versus_strategy(UNPROTECTED), **change})
        yield from ({**row, "strategy": strategy, "reader": ALL} for row in rows)
        for reader, frame in by_strategy[strategy].items():
            own = _any_leak(frame, CONVERSATION, "value")
            rows = [{**POOLED, **measure(own, "leak_rate")}, *_totals(own)]
            yield from ({**row, "strategy": strategy, "reader": reader} for row in rows)


def _by_any(found: Found, failed: set[str]) -> pd.DataFrame:
    table = _any_leak(pd.concat(found.values(), ignore_index=True), CONVERSATION, "value")
    doubt = "failed_reader" if failed & found.keys() else LITERAL_ONLY if set(found) == {LITERAL} else ""
    return table.assign(flags=table["flags"] + ";" + doubt)


def _any_leak(frame: pd.DataFrame, by: list[str], column: str) -> pd.DataFrame:
    """A group leaks if any of its rows does, and is clean only if they all are."""
    groups = frame.assign(unscored=frame[column].isna()).groupby(by)
    leaked = groups[column].max()
    values = leaked.mask(groups["unscored"].any() & (leaked != 1))
    return groups[DESCRIPTION].first().assign(leak_rate=values).reset_index()


def _totals(table: pd.DataFrame) -> Iterator[Record]:
    """A count is exact, so its interval is a point. It bounds the leaks only if every conversation was scored."""
    values, flags = table["leak_rate"], flags_of(table)
    count, missing = float(values.sum()), int(values.isna().sum())
    counted = Estimate(count, count, count, float("nan"), len(values) - missing, missing)
    yield {**POOLED, "metric": "leak_count", **counted.record(flags | ({SOME_UNSCORED} if missing else set()))}
    if table["repeat"].nunique() > 1:
        scenarios = _any_leak(table, ["id"], "leak_rate").assign(repeat=0)
        yield {**POOLED, **measure(scenarios, "ever_leak_rate", column="leak_rate", flags=flags)}
