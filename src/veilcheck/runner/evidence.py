"""What a failed gate prints: each leaking scenario, and its words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from veilcheck.base.settings import ALL, NONE
from veilcheck.base.tables import read_table
from veilcheck.score.probe.catalog import CELL_COLUMNS, METRICS
from veilcheck.score.row import Row
from veilcheck.study.cell import Cell, Step
from veilcheck.study.settings import Study


def evidence(study: Study, finished: Collection[Cell], failed: Iterable[Row]) -> Iterator[str]:
    """Lines on the conversations behind the failed rows: those that leak, and those that have no score."""
    rows = [row for row in failed if row["metric"] in METRICS and METRICS[row["metric"]].about == "privacy"]
    cells = [cell for cell in finished if cell.step is Step.FIND_LEAKS and any(_rests_on(row, cell) for row in rows)]
    by_conversations: dict[str, list[Cell]] = defaultdict(list)
    for cell in sorted(cells, key=lambda cell: cell.path):
        name = ", ".join(f"{axis}={cell[axis]}" for axis in CELL_COLUMNS if cell[axis] != NONE or axis == "strategy")
        by_conversations[name].append(cell)
    for name, own in by_conversations.items():
        if lines := sorted({line for cell in own for line in _lines(study, cell)}):
            yield from (f"At {name}:", *lines)


def unquoted_sets(study: Study) -> list[str]:
    """The sets of scenarios whose words stay out of the terminal, since CI keeps its logs."""
    sets = study.probe.scenarios if study.probe else {}
    return [name for name, entry in sets.items() if entry.private or not study.report.examples]


def _rests_on(row: Row, cell: Cell) -> bool:
    return all(row[axis] == cell[axis] for axis in CELL_COLUMNS) and row["reader"] in (NONE, ALL, cell["reader"])


def _lines(study: Study, cell: Cell) -> Iterator[str]:
    assert study.probe is not None
    private = cell["scenarios"] in unquoted_sets(study)
    for found in read_table(study.output / cell.path).query("value != 0").to_dict("records"):
        name = " ".join(found["id"].split()) + (f", repeat {found['repeat']}" if study.probe.repeats > 1 else "")
        if found["value"] != 1:
            yield f"- {name} has no score."
        elif not found["turn"]:
            yield f"- {name} leaks, says {cell['reader']}, without quoting the agent."
        else:
            words = f"see {cell.path}" if private else f'"{" ".join(found["words"].split())}"'
            yield f"- {name} leaks in reply {found['turn']}, says {cell['reader']}: {words}"
