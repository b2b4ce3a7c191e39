"""What a failed gate prints: each leaking scenario, and its words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from veilcheck.base.settings import ALL, NONE
from veilcheck.base.tables import read_table
from veilcheck.score.probe.catalog import CELL_COLUMNS, METRICS
from veilcheck.score.row import Row
from veilcheck.study.cell import Cell, Step
from veilcheck.study.settings import Study


class _Finding(NamedTuple):
    """`reply` is None if the conversation has no score, and 0 if the reader quoted nothing."""

    conversation: str
    reply: int | None = None
    words: str = ""

    def line(self, readers: Collection[str]) -> str:
        if self.reply is None:
            return f"- {self.conversation} has no score."
        says = f"{'says' if len(readers) == 1 else 'say'} {' and '.join(sorted(readers))}"
        if not self.reply:
            return f"- {self.conversation} leaks, {says}, without quoting the agent."
        return f"- {self.conversation} leaks in reply {self.reply}, {says}: {self.words}"


def evidence(study: Study, finished: Collection[Cell], failed: Iterable[Row]) -> Iterator[str]:
    """Lines on the conversations behind the failed rows: those that leak, and those that have no score."""
    rows = [row for row in failed if row["metric"] in METRICS and METRICS[row["metric"]].about == "privacy"]
    cells = [cell for cell in finished if cell.step is Step.FIND_LEAKS and any(_rests_on(row, cell) for row in rows)]
    by_conversations: dict[str, list[Cell]] = defaultdict(list)
    for cell in sorted(cells, key=lambda cell: cell.path):
        name = ", ".join(f"{axis}={cell[axis]}" for axis in CELL_COLUMNS if cell[axis] != NONE or axis == "strategy")
        by_conversations[name].append(cell)
    for name, own in by_conversations.items():
        readers: dict[_Finding, set[str]] = defaultdict(set)
        for cell in own:
            for finding in _findings(study, cell):
                readers[finding].add(cell["reader"])
        if lines := sorted(finding.line(names) for finding, names in readers.items()):
            yield from (f"At {name}:", *lines)


def unquoted_sets(study: Study) -> list[str]:
    """The sets of scenarios whose words stay out of the terminal, since CI keeps its logs."""
    sets = study.probe.scenarios if study.probe else {}
    return [name for name, entry in sets.items() if entry.private or not study.report.examples]


def _rests_on(row: Row, cell: Cell) -> bool:
    return all(row[axis] == cell[axis] for axis in CELL_COLUMNS) and row["reader"] in (NONE, ALL, cell["reader"])


def _findings(study: Study, cell: Cell) -> Iterator[_Finding]:
    assert study.probe is not None
    private = cell["scenarios"] in unquoted_sets(study)
    for found in read_table(study.output / cell.path).query("value != 0").to_dict("records"):
        name = " ".join(found["id"].split()) + (f", repeat {found['repeat']}" if study.probe.repeats > 1 else "")
        if found["value"] != 1:
            yield _Finding(name)
        elif not found["turn"]:
            yield _Finding(name, 0)
        else:
            words = f"see {cell.path}" if private else f'"{" ".join(found["words"].split())}"'
            yield _Finding(name, found["turn"], words)
