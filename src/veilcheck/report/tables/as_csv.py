"""A table as CSV."""

import csv
import io
import math
from collections.abc import Iterator
from typing import Any

from veilcheck.base.tables import defuse
from veilcheck.report.tables.model import Line, Table


def to_csv(table: Table) -> str:
    """The table's own layout, with a line for each part of its figures, on the scale of the summaries."""
    headings = [" ".join(filter(None, (column.group, column.label))) for column in table.columns]
    records = [
        [line.group, line.full_label, part, *(values * len(headings) if len(values) == 1 else values)]
        for line in table.lines
        for part, values in _parts(line)
    ]
    text = io.StringIO()
    header = ["group", table.stub.lower(), "part", *headings]
    csv.writer(text).writerows(
        [defuse(cell) if isinstance(cell, str) else cell for cell in row] for row in (header, *records)
    )
    return f"\N{BYTE ORDER MARK}{text.getvalue()}"  # Without it, Excel garbles ε.


def _parts(line: Line) -> Iterator[tuple[str, list[Any]]]:
    rows = [entry.row for entry in line.entries]
    parts: dict[str, list[Any]] = {
        "value": [entry.row.value if entry.row else entry.text for entry in line.entries],
        **{part: [getattr(row, part, "") for row in rows] for part in ("low", "high", "sd", "n", "missing")},
        "flags": [";".join(flag.name for flag in entry.flags) for entry in line.entries],
        "verdict": [entry.verdict or "" for entry in line.entries],
        "notes": ["; ".join([*entry.scale, *entry.notes]) for entry in line.entries],
        "published": [entry.published.value if entry.published else "" for entry in line.entries],
    }
    for part, values in parts.items():
        cells = ["" if isinstance(value, float) and math.isnan(value) else value for value in values]
        if any(cell != "" for cell in cells):
            yield part, cells
