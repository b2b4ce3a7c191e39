"""What a run ends with: its headline results, and the verdict of its thresholds."""

from collections.abc import Collection
from pathlib import Path

from veilcheck.base.errors import ThresholdError
from veilcheck.report.findings import headlines
from veilcheck.runner.choice import choices
from veilcheck.runner.evidence import evidence
from veilcheck.runner.results import SUMMARY_CELLS, Results, read_summary
from veilcheck.runner.thresholds import failures, half_of, of_a_run
from veilcheck.study.cell import Cell, Step
from veilcheck.study.settings import Study

NOT_ALL_CHECKED = "Thresholds were NOT all checked, since this run stopped short of their summaries."


class Conclusions:
    """It reads only the summaries among the `finished` cells, and so none that is stale."""

    def __init__(self, study: Study, finished: Collection[Cell]) -> None:
        self._study, self._finished = study, finished
        ready = [name for name, cell in SUMMARY_CELLS.items() if cell in finished]
        self._summaries = {name: read_summary(study.output, name) for name in ready}
        report = Cell.at(Step.REPORT)
        self._report: Path | None = study.output / report.path if report in finished else None

    def results(self) -> Results:
        return Results.of(self._summaries, self._report)

    def headlines(self) -> list[str]:
        findings = headlines(self._summaries.get("corpus"), self._summaries.get("probe"))
        last = f"Report: {self._report}" if self._report else f"Results: {self._study.output}"
        return [*(f"- {finding}" for finding in findings), last]

    def choices(self) -> list[str]:
        """For each dataset, the most useful setting that meets all thresholds, or that none does."""
        summary = self._summaries.get("corpus")
        return [] if summary is None else list(choices(of_a_run(self._study), summary))

    def check_thresholds(self) -> bool:
        """Raise if a threshold fails. Otherwise say whether the run went far enough to check them all."""
        thresholds = of_a_run(self._study)
        ready = [threshold for threshold in thresholds if half_of(threshold) in self._summaries]
        if failed := list(failures(ready, self._summaries)):
            leaks = evidence(self._study, self._finished, [failure.row for failure in failed if failure.row])
            lines = ["Thresholds do not hold:", *(f"- {failure.message}" for failure in failed), *leaks]
            raise ThresholdError("\n".join([*lines, *self.choices()]))
        return len(ready) == len(thresholds)
