"""Expand a study into its jobs."""

import json
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from veilcheck.base.errors import InputError, suggest
from veilcheck.base.files import digest_of
from veilcheck.study.cell import AXES, STAGES, SUMMARIES, Cell, Step
from veilcheck.study.corpus_grid import corpus_jobs
from veilcheck.study.job import Job
from veilcheck.study.probe_grid import probe_jobs
from veilcheck.study.protections import FileHash
from veilcheck.study.selector import selects, spell
from veilcheck.study.settings import Study

MAX_JOBS = 100_000

VERSIONS = dict.fromkeys(Step, 1)
"""Editing the library reruns nothing. Raise a step's version when its results change."""

_EXCLUDABLE = sorted({axis for axes in AXES.values() for axis in axes} - {"group"})


class Grid:
    """A study's jobs, each after those that it reads. `file_hash` gives the content hash of a user's file."""

    def __init__(self, study: Study, title: str, file_hash: FileHash) -> None:
        self.study = study
        self.title = title
        self.jobs: dict[Cell, Job] = {}
        self._params: dict[Cell, str] = {}
        self._fingerprints: dict[Cell, str] = {}
        self._unused_exclusions = dict(enumerate(study.exclude))
        self._llm_settings = cache(lambda name: study.llms[name].effective(file_hash))
        self._check_exclusions()
        halves = (half(study, file_hash, self._wanted) for half in (corpus_jobs, probe_jobs))
        for job in chain(*halves, self._conclusions()):
            self.jobs[job.cell] = job
            if len(self.jobs) > MAX_JOBS:
                raise InputError(f"This study has more than {MAX_JOBS:,} jobs. Split it, or shorten its lists.")
        for index, selector in self._unused_exclusions.items():
            raise InputError(f"exclude[{index}]: {spell(selector)} matches no cell. Correct its names, or remove it.")

    def cells(self, *steps: Step) -> list[Cell]:
        return [cell for cell in self.jobs if cell.step in steps]

    def cell_of(self, result: Path) -> Cell:
        """The cell whose result is this file."""
        if cell := self._by_result.get(result.parent.resolve() / result.name) or self._by_result.get(result.absolute()):
            return cell
        raise InputError(f"{result} is no result of this study. Name a result file, or a stage: {', '.join(STAGES)}.")

    def needed_for(self, cells: Iterable[Cell]) -> list[Cell]:
        """These cells and all that they rest on."""
        needed = set(cells)
        for cell in reversed(self.jobs):
            if cell in needed:
                needed.update(self.jobs[cell].inputs)
        return [cell for cell in self.jobs if cell in needed]

    def settings(self, cell: Cell) -> dict[str, Any]:
        """All that shapes a cell's result, apart from its inputs."""
        job = self.jobs[cell]
        llms = {role: self._llm_settings(name) for role, name in job.llms.items()}
        sampling = {"llms": llms, "seed": self.study.seed} if llms else {}
        return {**job.settings, **sampling, "version": VERSIONS[cell.step]}

    def params(self, cell: Cell) -> str:
        """The one Snakemake param of a job. It changes when the job's settings do, or those of any job before it."""
        if cell not in self._params:
            after = digest_of([(source.path, self.fingerprint(source)) for source in self.jobs[cell].inputs])
            self._params[cell] = json.dumps({**self.settings(cell), "after": after}, sort_keys=True)
        return self._params[cell]

    def fingerprint(self, cell: Cell) -> str:
        if cell not in self._fingerprints:
            self._fingerprints[cell] = digest_of(self.params(cell))
        return self._fingerprints[cell]

    @cached_property
    def _by_result(self) -> dict[Path, Cell]:
        return {self.study.output / cell.path: cell for cell in self.jobs}

    def _check_exclusions(self) -> None:
        for index, selector in enumerate(self.study.exclude):
            if not selector:
                raise InputError(f"exclude[{index}] is empty, so it would leave out every cell. Name an axis.")
            for axis in selector:
                if axis not in _EXCLUDABLE:
                    raise InputError(f'exclude[{index}]: unknown axis "{axis}". {suggest(axis, _EXCLUDABLE)}')

    def _wanted(self, cell: Cell) -> bool:
        matches = [index for index, selector in enumerate(self.study.exclude) if selects(selector, cell.key)]
        for index in matches:
            self._unused_exclusions.pop(index, None)
        return not matches

    def _conclusions(self) -> Iterator[Job]:
        for summary, steps in SUMMARIES.items():
            if scores := self.cells(*steps):
                yield Job(Cell.at(summary), tuple(scores))
        callers = [job for job in self.jobs.values() if job.llms]
        names = sorted({name for job in callers for name in job.llms.values()})
        prices = {name: price.effective() for name in names if (price := self.study.llms[name].price)}
        yield Job(Cell.at(Step.USAGE), tuple(job.cell for job in callers), {"prices": prices})
        yield Job(
            Cell.at(Step.REPORT), tuple(self.jobs), {"report": self.study.report.effective(), "title": self.title}
        )
