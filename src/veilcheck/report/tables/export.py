"""A table as CSV and as LaTeX."""

import csv
import io
import math
import unicodedata
from collections.abc import Iterator
from typing import Any

from veilcheck.base.tables import defuse
from veilcheck.report import wording
from veilcheck.report.tables.model import Entry, Line, Table

_LATEX = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}",
    "[": "{[}", "]": "{]}", "*": "{*}",  # After a line's end, these would be read as its arguments.
    "ε": r"$\varepsilon$", "δ": r"$\delta$", "λ": r"$\lambda$", "×": r"$\times$", "−": "$-$", "·": r"$\cdot$",
    "↑": r"$\uparrow$", "↓": r"$\downarrow$", "≤": r"$\leq$", "≥": r"$\geq$", "₀": "$_0$", "–": "--",
}  # fmt: skip


def to_csv(table: Table) -> str:
    """The table's own layout, with a line for each part of its figures, on the scale of the summaries."""
    headings = [" ".join(filter(None, (column.group, column.label))) for column in table.columns]
    records = [
        [line.group, _label(line), part, *(values * len(headings) if len(values) == 1 else values)]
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
        "flags": [";".join(flag.name for flag in row.flags) if row else "" for row in rows],
        "published": [entry.published.value if entry.published else "" for entry in line.entries],
    }
    for part, values in parts.items():
        cells = ["" if isinstance(value, float) and math.isnan(value) else value for value in values]
        if any(cell != "" for cell in cells):
            yield part, cells


def escape(text: str) -> str:
    """Text that LaTeX prints as it is. It holds no line break, so it cannot end a comment or a paragraph."""
    printable = (" " if unicodedata.category(character)[0] in "CZ" else character for character in text)
    return "".join(_LATEX.get(character, character) for character in printable)


def to_latex(table: Table) -> str:
    r"""A float to `\input`. It needs the packages booktabs and adjustbox."""
    width = len(table.columns)
    alignment = "".join(r"p{0.55\linewidth}" if column.prose else "c" for column in table.columns)
    body = [r"\toprule"]
    if groups := table.column_groups:
        body.append(_latex_line("", *(_span(size, "c", escape(group)) for group, size in groups)))
    body.append(_latex_line(escape(table.stub), *(escape(column.label) for column in table.columns)))
    for group, lines in table.line_groups:
        body.append(r"\midrule")
        if group:
            body.append(_latex_line(_span(width + 1, "l", rf"\textit{{{escape(group)}}}")))
        for line in lines:
            entries = [_latex_entry(entry, table) for entry in line.entries]
            spanned = [_span(width, "c", entries[0])] if len(entries) < width else entries
            body.append(_latex_line(escape(_label(line)), *spanned))
    return "\n".join(
        [
            r"% Needs \usepackage{booktabs,adjustbox}",
            r"\begin{table}[p]",
            r"\centering",
            rf"\caption{{{escape(' '.join([f'{table.title}.', table.caption, *_notes(table)]))}}}",
            r"\begin{adjustbox}{max width=\linewidth, max totalheight=0.8\textheight}",
            rf"\begin{{tabular}}{{l{alignment}}}",
            *body,
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{adjustbox}",
            r"\end{table}",
            "",
        ]
    )


def _latex_entry(entry: Entry, table: Table) -> str:
    if not entry.row and not entry.published:
        return escape(entry.text)
    stack = []
    if row := entry.row:
        figure = rf"\textbf{{{escape(wording.value(row))}}}" if entry.best else escape(wording.value(row))
        sd, letters = escape(wording.deviation(row)), table.footnotes.of(row)
        stack.append(figure + (sd and rf"\textsubscript{{{sd}}}") + (letters and rf"\textsuperscript{{{letters}}}"))
        if interval := wording.interval(row):
            stack.append(rf"{{\scriptsize {escape(interval)}}}")
    if entry.published:
        stack.append(rf"{{\scriptsize\itshape paper: {escape(str(entry.published))}}}")
    return r"\begin{tabular}[t]{@{}c@{}}" + r"\\".join(stack) + r"\end{tabular}"


def _notes(table: Table) -> Iterator[str]:
    for flag, letter in table.footnotes.letters.items():
        yield f"({letter}) {flag.name}: {flag.meaning}" + (" It supports no claim of privacy." if flag.voids else "")
    for flag in table.footnotes.shared:
        yield f"(all figures) {flag.name}: {flag.meaning}"


def _label(line: Line) -> str:
    return f"{line.label} ({line.detail})" if line.detail else line.label


def _span(columns: int, alignment: str, content: str) -> str:
    return rf"\multicolumn{{{columns}}}{{{alignment}}}{{{content}}}"


def _latex_line(*cells: str) -> str:
    return " & ".join(cells) + r" \\"
