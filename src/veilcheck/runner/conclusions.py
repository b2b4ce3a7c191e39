"""What a run ends with: its verdict tables, and the verdict of its thresholds."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from veilcheck.base.errors import ThresholdError, printable
from veilcheck.report.headlines import headlines
from veilcheck.report.manifest import Manifest
from veilcheck.report.marks import MarkedCell, marked_cells
from veilcheck.report.results import ResultFiles
from veilcheck.report.summary import CorpusSummary, ProbeSummary
from veilcheck.runner.choice import choices
from veilcheck.runner.evidence import evidence, unquoted_sets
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
        """The verdict tables, and where to read more."""
        corpus, probe = (self._summaries.get(half, pd.DataFrame()) for half in ("corpus", "probe"))
        texts, agents = None if corpus.empty else CorpusSummary(corpus), None if probe.empty else ProbeSummary(probe)
        tables = headlines(texts, agents, self._conversations(agents) if agents else [], unquoted_sets(self._study))
        return [*tables, printable(f"Report: {self._report}" if self._report else f"Results: {self._study.output}")]

    def _conversations(self, summary: ProbeSummary) -> list[MarkedCell]:
        def paths(*steps: Step) -> list[Path]:
            return [self._study.output / cell.path for cell in self._finished if cell.step in steps]

        scores = paths(Step.FIND_LEAKS, Step.ATTACK, Step.PRIOR)
        files = Manifest("", 0, scenarios=paths(Step.SCENARIOS), conversations=paths(Step.CONVERSE), scores=scores)
        return marked_cells(ResultFiles(files), summary)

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
