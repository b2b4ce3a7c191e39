"""Run a study, read its results, or evaluate two lists of texts, from Python."""

from collections.abc import Iterable, Mapping, Sequence, Set
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from veilcheck.base.devices import threads
from veilcheck.base.errors import InputError
from veilcheck.corpus.values import as_text
from veilcheck.runner.conclusions import NOT_ALL_CHECKED
from veilcheck.runner.evaluation import check_order, evaluate_pairs
from veilcheck.runner.launch import launch
from veilcheck.runner.process import Watcher
from veilcheck.runner.results import Results, read_summary
from veilcheck.study.cell import REPORT, SUMMARY_CELLS
from veilcheck.study.snapshot import Snapshot
from veilcheck.verdict.table import conclude, verdict_table


def run(
    study: str | PathLike[str],
    targets: Sequence[str] = (),
    *,
    cores: int | None = None,
    slurm: bool = False,
    show_secrets: bool = False,
) -> Results:
    """Run a study's missing cells, as `veilcheck run` does. A threshold that does not hold raises `ThresholdError`.

    Its message gives the scenario, turn and kind of each leak, and with `show_secrets` the words.
    """
    snapshot, watcher = Snapshot.read(Path(study)), Watcher()
    conclusions = launch(snapshot, _listed(targets), cores=cores or threads(), slurm=slurm, extra=(), watcher=watcher)
    if not conclusions.check_thresholds(show_secrets=show_secrets):
        watcher.notice("WARNING", NOT_ALL_CHECKED)
    return conclusions.results()


def load_results(folder: str | PathLike[str] = "results") -> Results:
    """The summaries in a results folder, as they were last written."""
    output = Path(folder)
    names = [name for name, cell in SUMMARY_CELLS.items() if (output / cell.path).is_file()]
    if not names:
        raise InputError(f"{output} holds no summary. Name the `output` folder of a study that has run to its scores.")
    report = output / REPORT.path
    summaries = {name: read_summary(output, name) for name in names}
    if "verdicts" not in summaries:  # An empty table would pass for one without a leak.
        summaries["verdicts"] = verdict_table(conclude(summaries))
    return Results.of(summaries, report if report.exists() else None)


def evaluate(
    originals: Iterable[str],
    protected: Iterable[str | None],
    *,
    authors: Iterable[object] | None = None,
    labels: Iterable[object] | None = None,
    metrics: Sequence[str] = (),
    protect: Sequence[str] | None = None,
    output: str | PathLike[str] | None = None,
    cores: int | None = None,
) -> pd.DataFrame:
    """Score texts that were protected elsewhere, and give the summary that `Results.corpus` holds for a study.

    Args:
        originals: The texts as they were written.
        protected: One text for each original, in the same order. None stands for one that failed.
        authors: Who wrote each text, for the authorship attack.
        labels: What a classifier should still be able to predict, for utility.
        metrics: Groups of `score.metrics`; by default a study's.
        protect: The questions that the verdict rests on; by default all. `load_results(output).verdicts` has it.
        output: A folder for the results and the report. Without one, nothing is kept.
        cores: By default all.
    """
    given = {"text": originals, "protected": protected, "author": authors, "label": labels}
    columns = {name: _column(name, values) for name, values in given.items() if values is not None}
    check_order(columns["text"], columns["protected"], "Give one protected text for each original, in the same order.")
    count = len(columns["text"])
    for name, values in columns.items():
        if len(values) != count:
            raise InputError(f"There are {count:,} texts and {len(values):,} {name}s. Give one {name} for each text.")
    pairs = pd.DataFrame({"id": map(str, range(1, count + 1)), **columns})
    folder = None if output is None else Path(output)
    questions = None if protect is None else _listed(protect)
    conclusions = evaluate_pairs(
        pairs, metrics=_listed(metrics), protect=questions, output=folder, cores=cores or threads(), watcher=Watcher()
    )
    return conclusions.results().corpus


def _listed(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(map(str, names))


def _column(name: str, values: Iterable[Any]) -> list[str]:
    if isinstance(values, str | bytes | PathLike | Mapping | Set | pd.DataFrame):
        raise InputError(f"evaluate got a {type(values).__name__} for the {name} values. Pass a list, or one column.")
    listed = pd.Series(list(values), dtype=object)
    if not listed.map(pd.api.types.is_scalar).all():
        raise InputError(f"The {name} values hold lists or mappings. Pass one plain value for each document.")
    return ["" if pd.isna(value) else as_text(value) for value in listed]
