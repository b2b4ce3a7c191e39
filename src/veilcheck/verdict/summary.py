"""corpus.csv and probe.csv, indexed so that their rows can be looked up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Protocol

import pandas as pd

from veilcheck.base.settings import ALL, NONE
from veilcheck.score.corpus import catalog as corpus_catalog
from veilcheck.score.corpus.groups import METRICS
from veilcheck.score.definitions import Definition
from veilcheck.score.probe import catalog as probe_catalog
from veilcheck.verdict.flags import FAILED_EXAM, Flag
from veilcheck.verdict.row import Key, Row, rows_of, widest, worst_cases


class Summary:
    """A summary, indexed by whichever columns are asked for."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self.frame, self.all = frame, rows_of(frame)
        self._indexes: dict[tuple[str, ...], dict[tuple[str, ...], list[Row]]] = {}

    def rows(self, **where: str) -> list[Row]:
        columns = tuple(sorted(where))
        if columns not in self._indexes:
            index = self._indexes[columns] = defaultdict(list)
            for row in self.all:
                index[tuple(row[column] for column in columns)].append(row)
        return self._indexes[columns].get(tuple(where[column] for column in columns), [])


class CorpusSummary(Summary):
    SETTING = ("mechanism", "budget", "epsilon")
    CELL = ("dataset", *SETTING, "stage", "reconstructor")

    def __init__(self, frame: pd.DataFrame, plugins: Mapping[str, Definition] | None = None) -> None:
        super().__init__(frame)
        self.plugins = [name for name in dict.fromkeys(frame["metric"]) if name not in METRICS]
        self.definitions = {**{name: Definition(name) for name in self.plugins}, **(plugins or {}), **METRICS}
        self.datasets = list(dict.fromkeys(row["dataset"] for row in self.all))

    def widest(self, metric: str, versus: str = NONE, *, part: str = "", **where: str) -> list[Row]:
        """One row for each cell and method: that of all documents, or else of the largest sample."""
        return widest(self.rows(metric=metric, versus=versus, **where), part)

    def shown(self, metric: str, versus: str = NONE, *, part: str = "", **where: str) -> list[Row]:
        """As `widest`, but with a sample's row where an attacker that was tried only there did better."""
        return worst_cases(self.rows(metric=metric, versus=versus, **where), part)

    def quoted(self, metric: str, versus: str = NONE, **where: str) -> Row | None:
        """The worst figure on privacy, or else that of the best classifier. Stages compare by alignment alone."""
        rows = [row for row in self.shown(metric, versus, **where) if row["method"] != "position"]
        if rows and self.definitions[metric].about == "privacy":
            return worst(rows, self.definitions[metric])
        return max(rows, key=lambda row: (row.known, row.value), default=None)

    def original(self, metric: str, dataset: str) -> Row | None:
        return self.quoted(metric, dataset=dataset, stage=corpus_catalog.ORIGINAL)

    def settings(self, dataset: str) -> list[Key]:
        """A dataset's mechanisms and budgets, each with ε rising."""
        rows = self.rows(dataset=dataset, stage=corpus_catalog.SANITIZED)
        return sorted(distinct(rows, self.SETTING), key=setting_order)

    def stages(self, dataset: str) -> list[Key]:
        """The sanitized stage, then each reconstructor."""
        stages = distinct(self.rows(dataset=dataset), ("stage", "reconstructor"))
        protected = [stage for stage in stages if stage["stage"] != corpus_catalog.ORIGINAL]
        return sorted(protected, key=lambda stage: (stage["reconstructor"] != NONE, stage["reconstructor"]))


class ProbeSummary(Summary):
    CELL = tuple(column for column in probe_catalog.CELL_COLUMNS if column != "strategy")
    SETUP = (*CELL, "adversary", "judge")
    """All that is held fixed while strategies are compared."""
    _HEADLINES = ("is_ad", "hls_probed", "utility", "leak_rate")

    def __init__(self, frame: pd.DataFrame) -> None:
        super().__init__(frame)
        setups: list[Key] = []
        for metric in self._HEADLINES:  # A cell that lacks an adversary or a judge has only the later ones.
            covered = {tuple(setup[column] for column in self.CELL) for setup in setups}
            found = distinct(self.rows(metric=metric), self.SETUP)
            setups += [setup for setup in found if tuple(setup[column] for column in self.CELL) not in covered]
        self.setups = sorted(setups, key=self._worst_leaks, reverse=True)
        """The leakiest first, so that a list that is cut short hides nothing worse."""

    def find(self, metric: str, setup: Key, strategy: str, **where: str) -> Row | None:
        """A strategy's row, which rests on the setup's adversary, on its judge or on both."""
        wanted = {"relation": ALL, "sensitivity": ALL, "turn": NONE, "versus": NONE, **where}
        wanted.setdefault("reader", ALL if metric in probe_catalog.LEAK_METRICS else NONE)
        rows = self.rows(metric=metric, strategy=strategy, **{column: setup[column] for column in self.CELL}, **wanted)
        roles = ("adversary", "judge")
        return next((row for row in rows if all(row[role] in (NONE, setup[role]) for role in roles)), None)

    def each(self, metric: str, setup: Key, **where: str) -> list[Row]:
        """The row of each strategy that was run."""
        strategies = [name for name in self.strategies(setup) if name != probe_catalog.ADAPTIVE]
        return [row for strategy in strategies if (row := self.find(metric, setup, strategy, **where))]

    def strategies(self, setup: Key) -> list[str]:
        """No protection first, and the strategy that is only scored last."""
        own = (self.rows(metric=metric, **setup) for metric in self._HEADLINES)
        found = self.rows(metric="leak_rate", **{column: setup[column] for column in self.CELL})
        names = {row["strategy"] for rows in (*own, found) for row in rows}
        return sorted(names, key=lambda name: (name != probe_catalog.UNPROTECTED, name == probe_catalog.ADAPTIVE, name))

    @cached_property
    def failed(self) -> set[tuple[str, str]]:
        """The role and name of each player that did not pass its known-answer test."""
        flagged = (row for row in self.all if row.flagged(FAILED_EXAM))
        players = ([(role, row[role]) for role in probe_catalog.ROLES if row[role] != NONE] for row in flagged)
        return {own[0] for own in players if len(own) == 1}

    def prior(self, setup: Key) -> Row | None:
        where = {"scenarios": setup["scenarios"], "adversary": setup["adversary"], "relation": ALL, "sensitivity": ALL}
        return next(iter(self.rows(metric="hls_prior", **where)), None)

    def _worst_leaks(self, setup: Key) -> list[float]:
        """The worse of the two measures first. The other breaks a tie."""
        measures = [rows for metric in ("hls_probed", "leak_rate") if (rows := self.each(metric, setup))]
        worst = [max(row.value if row.known else 1 for row in rows) for rows in measures]
        return sorted(worst, reverse=True) or [1]


def distinct(rows: Iterable[Row | Key], columns: Sequence[str]) -> list[Key]:
    """The combinations of these columns, as they first appear."""
    found = dict.fromkeys(tuple(row[column] for column in columns) for row in rows)
    return [dict(zip(columns, values, strict=True)) for values in found]


def worst(rows: Iterable[Row], definition: Definition) -> Row | None:
    """The row that is worst for the publisher. One without a figure is chosen only if none has any."""
    sign = -1 if definition.better == "higher" else 1
    return max(rows, key=lambda row: (row.known, sign * row.value), default=None)


class Flagged(Protocol):
    @property
    def flags(self) -> Sequence[Flag]: ...


def flags_of(rows: Iterable[Flagged]) -> list[Flag]:
    """The gravest first."""
    return sorted(
        {flag for row in rows for flag in row.flags}, key=lambda flag: (not flag.voids, not flag.blocks, flag)
    )


def setting_order(key: Key) -> tuple[str, str, float]:
    return key["mechanism"], key["budget"], 0 if key["epsilon"] == NONE else float(key["epsilon"])
