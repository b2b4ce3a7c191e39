"""A table, apart from the format that it is written in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from veilcheck.report.wording import Footnotes, number
from veilcheck.score.row import Row


@dataclass(frozen=True)
class Published:
    """A paper's figure, on the scale of the summaries."""

    metric: str
    value: float

    def __str__(self) -> str:
        return number(self.value, self.metric, signed=self.metric == "vulnerability_gap")


@dataclass(frozen=True)
class Entry:
    """A row of a summary, or plain text."""

    row: Row | None = None
    text: str = ""
    published: Published | None = None
    best: bool = False

    def __bool__(self) -> bool:
        return bool(self.row or self.text or self.published)


@dataclass(frozen=True)
class Line:
    """`detail` qualifies the label. A single entry spans every column."""

    group: str
    label: str
    entries: Sequence[Entry]
    detail: str = ""


@dataclass(frozen=True)
class Column:
    label: str
    group: str = ""
    prose: bool = False


@dataclass(frozen=True)
class Table:
    """`name` names the exported files. A `folded` table is for look-up, and starts closed."""

    name: str
    title: str
    caption: str
    stub: str
    columns: Sequence[Column]
    lines: Sequence[Line]
    folded: bool = False

    @cached_property
    def footnotes(self) -> Footnotes:
        return Footnotes([entry.row for line in self.lines for entry in line.entries if entry.row])

    @property
    def has_published(self) -> bool:
        return any(entry.published for line in self.lines for entry in line.entries)

    @property
    def column_groups(self) -> list[tuple[str, int]]:
        """Each heading above the columns with its width, or nothing if there are none."""
        groups = [(group, len(list(run))) for group, run in groupby(column.group for column in self.columns)]
        return groups if any(group for group, _ in groups) else []

    @property
    def line_groups(self) -> list[tuple[str, list[Line]]]:
        return [(group, list(run)) for group, run in groupby(self.lines, lambda line: line.group)]


def text_line(label: str, *texts: str, group: str = "") -> Line:
    return Line(group, label, [Entry(text=text) for text in texts])
