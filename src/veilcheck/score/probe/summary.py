"""probe.csv, from the files of the adversaries, judges and readers, and of their known-answer tests."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import pandas as pd

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.settings import ALL, NONE
from veilcheck.base.statistics import VALUE_COLUMNS, Record
from veilcheck.base.tables import read_metadata, read_table
from veilcheck.probe.judging.settings import LITERAL, LOCAL
from veilcheck.score.probe.catalog import CELL_COLUMNS, KEY_COLUMNS, ROLES
from veilcheck.score.probe.leaks import leak_rows
from veilcheck.score.probe.observations import combine, leakage, measure, quality
from veilcheck.score.probe.rows import by_context, joint_rows, leakage_rows, quality_rows

COLUMNS = [*KEY_COLUMNS[:-1], *VALUE_COLUMNS, KEY_COLUMNS[-1]]
_CONTEST = tuple(column for column in CELL_COLUMNS if column != "strategy")
"""Strategies are compared where all of these are equal."""
_BLANK = dict.fromkeys(KEY_COLUMNS, NONE)

Player = tuple[str, str]
"""A role, and the name of who plays it."""


@dataclass(frozen=True)
class _File:
    path: Path
    kind: str
    key: dict[str, str]


def summarize(files: Iterable[Path]) -> pd.DataFrame:
    """Each file's metadata has its `kind` (leaks, attack, prior, judge or exam) and its `key`."""
    # A log that lists no secrets leaves an adversary nothing to guess.
    found = [file for file in _identify(files) if file.kind not in ("prior", "attack") or len(read_table(file.path))]
    exams: list[Record] = []
    passed: set[Player] = {("reader", LITERAL), ("reader", ALL)}
    for file in (file for file in found if file.kind == "exam"):
        role = next(role for role in ROLES if file.key[role] != NONE)
        exam = read_table(file.path)
        exams += [{**_BLANK, role: file.key[role], **row} for row in _exam_rows(exam, role)]
        if exam["passed"].all():
            passed.add((role, file.key[role]))

    rows: list[Record] = []
    priors: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
    for file in (file for file in found if file.kind == "prior"):
        key = {column: file.key[column] for column in ("scenarios", "adversary")}
        table = priors[key["scenarios"]][key["adversary"]] = leakage(read_table(file.path))
        rows += [{**key, **row} for row in by_context(table, ["hls_prior"])]

    contests = defaultdict(list)
    for file in (file for file in found if file.kind in ("leaks", "attack", "judge")):
        contests[tuple(file.key[column] for column in _CONTEST)].append(file)
    for values, members in contests.items():
        cell = dict(zip(_CONTEST, values, strict=True))
        rows += [{**cell, **row} for row in _contest_rows(members, priors[cell["scenarios"]], passed)]
    flagged = [_with_doubts(_BLANK | row, passed) for row in rows]
    return pd.DataFrame([*exams, *flagged], columns=COLUMNS)


def _identify(paths: Iterable[Path]) -> list[_File]:
    """In the order of their keys, so that the summary does not depend on the order of the paths."""
    files: dict[tuple[str, ...], _File] = {}
    for path in dict.fromkeys(paths):
        metadata = read_metadata(path)
        file = _File(path, metadata["kind"], _BLANK | metadata["key"])
        if (twin := files.setdefault((file.kind, *file.key.values()), file)) is not file:
            raise VeilcheckError(f"{twin.path} and {path} hold the same cell. Remove both and run the study again.")
    return [files[key] for key in sorted(files)]


def _contest_rows(files: list[_File], priors: Mapping[str, pd.DataFrame], passed: set[Player]) -> Iterator[Record]:
    found: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
    leaks: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
    rated: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
    for file in files:
        if file.kind == "leaks":
            found[file.key["strategy"]][file.key["reader"]] = read_table(file.path)
        elif file.kind == "attack":
            leaks[file.key["adversary"]][file.key["strategy"]] = leakage(read_table(file.path))
        else:
            rated[file.key["judge"]][file.key["strategy"]] = quality(read_table(file.path))
    yield from leak_rows(found, {name for own in found.values() for name in own if ("reader", name) not in passed})
    for adversary, tables in leaks.items():
        yield from ({"adversary": adversary, **row} for row in leakage_rows(tables, priors.get(adversary)))
    for judge, tables in rated.items():
        yield from ({"judge": judge, **row} for row in quality_rows(tables))
    for adversary, judge in product(leaks, rated):
        both = {
            name: combine(table, rated[judge][name]) for name, table in leaks[adversary].items() if name in rated[judge]
        }
        yield from ({"adversary": adversary, "judge": judge, **row} for row in joint_rows(both, priors.get(adversary)))


def _with_doubts(row: Record, passed: set[Player]) -> Record:
    """Flag a row for who measured it. One who did not take the test has not passed it."""
    doubts = [f"failed_{role}" for role in ROLES if row[role] != NONE and (role, row[role]) not in passed]
    if row["judge"] == LOCAL and row["mechanism"] != NONE:
        doubts.append("garbling_unseen")
    return {**row, "flags": ";".join(sorted({*row["flags"].split(";"), *doubts} - {""}))}


def _exam_rows(exam: pd.DataFrame, role: str) -> Iterator[Record]:
    cases = exam.assign(seed_id=exam["id"], repeat=0, flags="")
    for part, own in cases.groupby("part", sort=False):
        yield measure(own, f"exam_{part}", column="value", flags=[] if own["passed"].all() else [f"failed_{role}"])
