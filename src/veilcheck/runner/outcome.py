"""What a run ends with: its headline results, and the verdict of its thresholds."""

from typing import TYPE_CHECKING

from veilcheck.base.errors import ThresholdError
from veilcheck.study.cell import Cell, Step
from veilcheck.study.grid import Grid
from veilcheck.study.state import State

if TYPE_CHECKING:
    import pandas as pd

_HALVES = {"corpus": Cell.at(Step.CORPUS_SUMMARY), "probe": Cell.at(Step.PROBE_SUMMARY)}


class Outcome:
    """It reads only summaries that were made with the study's present settings."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._state = grid, State(grid)
        self._summaries = {half: self._read(cell) for half, cell in _HALVES.items() if self._has(cell)}

    def _read(self, cell: Cell) -> "pd.DataFrame":
        from veilcheck.base.tables import read_csv

        return read_csv(self._state.result(cell))

    def _has(self, cell: Cell) -> bool:
        return cell in self._grid.jobs and self._state.is_current(cell)

    def headlines(self) -> list[str]:
        lines = []
        if self._summaries:
            from veilcheck.report.findings import headlines

            lines = [f"- {line}" for line in headlines(self._summaries.get("corpus"), self._summaries.get("probe"))]
        report = Cell.at(Step.REPORT)
        last = f"Report: {self._state.result(report)}" if self._has(report) else f"Results: {self._grid.study.output}"
        return [*lines, last]

    def verdict(self) -> str | None:
        """Raise if a threshold fails. Otherwise say what was checked."""
        if not (thresholds := self._grid.study.thresholds):
            return None
        from veilcheck.runner.thresholds import check, half_of

        ready = [threshold for threshold in thresholds if half_of(threshold) in self._summaries]
        if failures := check(ready, self._summaries):
            raise ThresholdError("\n".join(["Thresholds do not hold:", *(f"- {failure}" for failure in failures)]))
        if len(ready) < len(thresholds):
            return "Thresholds were NOT all checked, since this run stopped short of their summaries."
        return f"All thresholds hold ({len(ready)})."
