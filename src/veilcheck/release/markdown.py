"""Text and figures as the data card writes them."""

import re
from collections.abc import Iterable, Iterator

from veilcheck.report.page.glossary import flag_meaning
from veilcheck.report.tables.model import Entry, Table


def escape(text: str) -> str:
    """Users' words stay words in Markdown."""
    return re.sub(r"[\\`*_\[\]<>|&]", r"\\\g<0>", " ".join(text.split()))


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def markdown_table(table: Table) -> Iterator[str]:
    """The table, and then what its flags mean."""
    head = [table.stub, *(column.label for column in table.columns)]
    rows = [[*map(escape, head)], ["---"] * len(head)]
    rows += [[escape(line.label), *map(_cell, line.entries)] for line in table.lines]
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    for flag in (*table.footnotes.letters, *table.footnotes.shared):
        yield f"**{flag.name}**: {flag_meaning(flag)}"


def _cell(entry: Entry) -> str:
    figure = " ".join(filter(None, (entry.shown, entry.sign, entry.interval and f"({entry.interval})")))
    parts = [escape(part) for part in (figure, entry.count, *entry.scale, *entry.notes) if part]
    return ", ".join([*parts, *(f"**{flag.name}**" for flag in entry.flags)])
