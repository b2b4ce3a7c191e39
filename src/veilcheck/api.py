"""Run a study, read its results, or evaluate two lists of texts, from Python."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from pandas.api.types import is_list_like

from veilcheck.base.devices import threads
from veilcheck.base.errors import InputError
from veilcheck.corpus.values import as_text
from veilcheck.runner.conclusions import NOT_ALL_CHECKED
from veilcheck.runner.evaluation import ONE_TOOL, Evaluation, check_order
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
    protected: Iterable[str | None] | Mapping[str, Iterable[str | None]],
    *,
    authors: Iterable[object] | None = None,
    labels: Iterable[object] | None = None,
    persons: Iterable[object] | None = None,
    identifiers: Iterable[object] | Mapping[str, Iterable[object]] | None = None,
    attributes: Mapping[str, Iterable[object]] | None = None,
    terms: Iterable[str] | str | PathLike[str] | None = None,
    ignore: Iterable[str] | str | PathLike[str] | None = None,
    unpaired: bool = False,
    split: Iterable[str] | None = None,
    protected_labels: Iterable[object] | Mapping[str, Iterable[object]] | None = None,
    folds: int | None = None,
    sample: int | None = None,
    metrics: Sequence[str] = (),
    protect: Sequence[str] | None = None,
    output: str | PathLike[str] | None = None,
    cores: int | None = None,
) -> pd.DataFrame:
    """Score texts that were protected elsewhere, and give the summary that `Results.corpus` holds for a study.

    Args:
        originals: The texts as they were written.
        protected: One text for each original, in the same order. None stands for one that failed. To compare several
            tools, a mapping from each one's name to its texts.
        authors: Who wrote each text, for the authorship attack.
        labels: What a classifier should still be able to predict, for utility.
        persons: Whom each text is about; by default its author.
        identifiers: For each text, a value that must not survive. Several such columns go in a mapping or a frame.
        attributes: Columns that must not be inferable, in a mapping or a frame.
        terms: Words or phrases that must not survive, as a list or the path of one.
        ignore: What only looks like an identifier, likewise.
        unpaired: Whether `protected` is a synthetic corpus of any size, whose texts stand for no original.
        split: "train" or "test" for each original. An unpaired corpus must have been made from the "train" ones alone.
        protected_labels: An unpaired corpus's own labels, given as its texts are.
        folds: Cross-validate in this many folds, so that every document is tested once.
        sample: The most documents that each metric scores.
        metrics: Groups of `score.metrics`; by default a study's.
        protect: The questions that the verdict rests on; by default all. `load_results(output).verdicts` has it.
        output: A folder for the results, the report and leaks.csv. Without one, nothing is kept.
        cores: By default all.
    """
    texts = _column("text", originals)
    ids = [str(number) for number in range(1, len(texts) + 1)]
    tools, their_labels = {}, _by_name(ONE_TOOL, protected_labels)
    for name, values in _by_name(ONE_TOOL, protected).items():
        if unpaired:
            tools[name] = _table({"text": values}, {"label": their_labels.pop(name)} if name in their_labels else {})
        else:
            check_order(texts, values, "Give one protected text for each original, in the same order, or set unpaired.")
            tools[name] = pd.DataFrame({"id": ids, "text": values})
    if their_labels:
        raise InputError("protected_labels need unpaired=True, and the same names as the tools of `protected`.")
    given = {"text": texts, "author": authors, "label": labels, "person": persons, "split": split}
    roles = {role: _column(role, values) for role, values in given.items() if values is not None}
    known, private = _by_name("identifier", identifiers), _by_name("attribute", attributes)
    dataset = {
        "path": _table(roles, known, private),
        **{role: role for role in roles},
        "identifiers": list(known) or None,
        "attributes": list(private) or None,
        "sensitive_terms": _words("terms", terms),
        "ignore": _words("ignore", ignore),
        "folds": folds,
    }
    questions = None if protect is None else _listed(protect)
    evaluation = Evaluation(
        dataset=dataset, protected=tools, unpaired=unpaired, metrics=_listed(metrics), protect=questions, sample=sample
    )
    folder = None if output is None else Path(output)
    return evaluation.run(output=folder, cores=cores or threads(), watcher=Watcher()).results().corpus


def _by_name(name: str, given: Any) -> dict[str, list[str]]:
    """One column, which gets this name, or several that have their own."""
    if isinstance(given, pd.DataFrame | Mapping) and len(given) and all(is_list_like(given[key]) for key in given):
        return {str(key): _column(str(key), given[key]) for key in given}
    return {} if given is None else {name: _column(name, given)}


def _table(*groups: Mapping[str, list[str]]) -> pd.DataFrame:
    columns: dict[str, list[str]] = {}
    for name, values in chain.from_iterable(group.items() for group in groups):
        if columns.setdefault(name, values) != values:
            raise InputError(f'Two different columns are named "{name}". Rename the identifier or attribute.')
        if len(values) != (count := len(columns["text"])):
            raise InputError(f"There are {count:,} texts and {len(values):,} {name}s. Give one {name} for each text.")
    return pd.DataFrame(columns)


def _words(name: str, given: Iterable[str] | str | PathLike[str] | None) -> Path | list[str] | None:
    if isinstance(given, str | PathLike):
        return Path(given)
    return None if given is None else sorted(_column(name, list(given))) or None


def _listed(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(map(str, names))


def _column(name: str, values: Iterable[Any]) -> list[str]:
    if isinstance(values, str | bytes | PathLike | Mapping | Set | pd.DataFrame):
        raise InputError(f"evaluate got a {type(values).__name__} for the {name} values. Pass a list, or one column.")
    listed = pd.Series(list(values), dtype=object)
    if not listed.map(pd.api.types.is_scalar).all():
        raise InputError(f"The {name} values hold lists or mappings. Pass one plain value for each document.")
    return ["" if pd.isna(value) else as_text(value) for value in listed]
