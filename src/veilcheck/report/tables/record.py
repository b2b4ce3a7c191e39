"""What was promised, what it cost, and what it would take to run the study again."""

import math
from collections import defaultdict
from pathlib import PureWindowsPath
from typing import Any

from veilcheck.base.settings import NONE
from veilcheck.report import wording
from veilcheck.report.results import ResultFile, ResultFiles
from veilcheck.report.tables.model import Column, Line, Table, text_line
from veilcheck.sanitize.guarantee import Guarantee

_MOST_OPEN_LINES = 24


def record_tables(results: ResultFiles, seed: int) -> list[Table]:
    return [*_guarantees(results), _budgets(results), _inputs(results), _cost(results), _versions(results, seed)]


def input_notes(results: ResultFiles) -> list[str]:
    """What was left out or doubted while the inputs were read. A note may name a user's file or row."""
    corpora = [f"{file.key['dataset']}: {note}" for file in results.corpora for note in file.metadata.get("notes", ())]
    return corpora + [
        f"{file.key['scenarios']}: {warning}"
        for file in results.scenarios
        for warning in file.metadata.get("notes", {}).get("warnings", ())
    ]


def _budgets(results: ResultFiles) -> Table:
    """The first paper's Table 1."""
    budgets = {
        (wording.mechanism(file.key), file.key["epsilon"], file.key["dataset"]): file.metadata["guarantee"]
        for file in results.sanitized
        if file.key["epsilon"] != NONE and file.paired
    }
    lengths = {file.key["dataset"]: file.metadata["mean_tokens"] for file in results.sanitized if file.paired}

    def budget(*cell: str) -> str:
        if cell not in budgets:
            return ""
        total = Guarantee.from_dict(budgets[cell]).document_epsilon
        return "grows with length" if total is None else f"{total:,.12g}"

    lines = [
        text_line(f"ε = {epsilon}", *(budget(mechanism, epsilon, dataset) for dataset in lengths), group=mechanism)
        for mechanism, epsilon in dict.fromkeys(cell[:2] for cell in budgets)
    ]
    return Table(
        "budgets",
        "Base and document budgets",
        "The ε that each document gets, and shares among its tokens, for each base ε.",
        "Base ε",
        [Column(f"{length:,.1f} tokens on average", dataset) for dataset, length in lengths.items()],
        lines,
        folded=len(lines) > _MOST_OPEN_LINES,
    )


def _guarantees(results: ResultFiles) -> list[Table]:
    def line(file: ResultFile) -> Line:
        counts = (f"{file.metadata['totals'][name]:,}" for name in ("unknown", "mostly_unchanged", "largely_unknown"))
        shown = (count if file.paired else "" for count in counts)
        return text_line(wording.setting(file.key), file.metadata["guarantee_text"], *shown, group=file.key["dataset"])

    every = sorted(results.sanitized, key=lambda file: file.key["dataset"])
    weakest = {(file.key["dataset"], wording.mechanism(file.key)): file for file in every}.values()
    columns = [Column("Guarantee", prose=True), Column("Unknown", "Tokens")]
    columns += [Column(name, "Documents") for name in ("Mostly unchanged", "Largely unknown")]
    caption = "What is proved about each mechanism and what is not, whatever the attacks found"
    lines = [line(file) for file in weakest]
    first = Table(
        "guarantees", "Guarantees", f"{caption}, at its largest ε.", "Setting", columns, lines, len(lines) > 8
    )
    if len(weakest) == len(every):
        return [first]
    title = "Guarantees at every ε"
    return [first, Table("guarantees-all", title, f"{caption}.", "Setting", columns, [*map(line, every)], folded=True)]


def _inputs(results: ResultFiles) -> Table:
    lines = []
    for file in results.corpora:
        corpus = file.read(["author", "label", "split"])
        counts = {
            "documents": len(corpus),
            "of them for testing": (corpus["split"] == "test").sum(),
            "authors": corpus["author"].nunique(),
            "labels": corpus["label"].nunique(),
        }
        described = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
        lines.append(text_line(file.key["dataset"], described, group="Datasets"))
    for file in results.scenarios:
        notes = file.metadata.get("notes", {})
        origin = ", model-written" if notes.get("model_written") else ""
        origin += f", from {notes['credit']}" if "credit" in notes else ""
        lines.append(text_line(file.key["scenarios"], f"{len(file.read(['id'])):,} in all{origin}", group="Scenarios"))
    return Table("inputs", "Inputs", "What the study read.", "Name", [Column("Content", prose=True)], lines)


def _cost(results: ResultFiles) -> Table:
    counts = ("calls", "input_tokens", "output_tokens")

    def line(label: str, rows: list[dict[str, Any]], group: str) -> Line:
        cost = sum(row["cost"] for row in rows)
        totals = (f"{sum(row[count] for row in rows):,.0f}" for count in counts)
        price = "no price given" if math.isnan(cost) else "<0.01" if 0 < cost < 0.005 else f"{cost:,.2f}"
        return text_line(label, *totals, price, group=group)

    lines = [line(row["role"], [row], f"{row['llm']}: {_model(row)} ({row['provider']})") for row in results.usage]
    return Table(
        "cost",
        "Calls and cost",
        "Every answer in the journal, from this run and earlier ones, at the study's prices.",
        "Role",
        [Column("Calls"), Column("Tokens in"), Column("Tokens out"), Column("Cost")],
        lines + ([line("Total", results.usage, "All models")] if len(lines) > 1 else []),
    )


def _model(usage: dict[str, Any]) -> str:
    """A server often knows its model by a path, whose folders may name a user."""
    model: str = usage["model"]
    path = PureWindowsPath(model)  # It reads either kind of slash.
    return path.name if path.root or model.startswith(("~", ".")) else model


def _versions(results: ResultFiles, seed: int) -> Table:
    found: dict[str, set[str]] = defaultdict(set, {"Seed": {str(seed)}})
    for file in results.files:
        found["Seed"].add(str(file.metadata.get("seed", seed)))
        for package, version in file.metadata.get("versions", {}).items():
            found[package].add(version)
    return Table(
        "versions",
        "Versions and seeds",
        "As each result file records them. Several values mean that cells were made at different times.",
        "Name",
        [Column("Value", prose=True)],
        [text_line(name, ", ".join(sorted(values))) for name, values in found.items()],
        folded=True,
    )
