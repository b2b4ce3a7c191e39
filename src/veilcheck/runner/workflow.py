"""What the Snakefile asks of a study. It takes Snakemake's values as plain data, and so needs no Snakemake."""

import inspect
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.settings import NAME_PATTERN
from veilcheck.study.cell import AXES, PATTERNS, STAGES, Cell, Step
from veilcheck.study.needs import endpoints, needs
from veilcheck.study.snapshot import CONFIG_KEY, Snapshot

Wildcards = Mapping[str, str]
_Function = TypeVar("_Function", bound=Callable[..., Any])
WILDCARDS = {axis: NAME_PATTERN for axes in AXES.values() for axis in axes}


@contextmanager
def one_message() -> Iterator[None]:
    """Left to itself, Snakemake shows a traceback and exits 1."""
    try:
        yield
    except VeilcheckError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)


def open_study(configfiles: Sequence[Path], config: dict[str, Any], overrides: Wildcards, *, main: bool) -> Snapshot:
    """The study that Snakemake was given. `config` becomes its snapshot, which is how scripts receive it."""
    with one_message():
        if len(configfiles) > 1 or (CONFIG_KEY in config and len(config) > 1):
            raise InputError("A run takes one study file, with nothing merged into it. Put the settings in that file.")
        if CONFIG_KEY in config:
            return Snapshot.from_config(config)
        # Snakemake's own reading lets a repeated key pass, and takes 1e-1 for text.
        snapshot = Snapshot.read(Path(configfiles[0]), overrides)
        if main:
            from veilcheck.runner.preflight import check_study

            check_study(snapshot.grid)
        config.clear()
        config.update(snapshot.as_config())
        return snapshot


def quote_interpreter() -> None:
    """Snakemake puts Python's path into shell commands as it is, so one with a space would start no job."""
    if Path(sys.executable).exists():
        sys.executable = shlex.quote(sys.executable)


def _signed(function: _Function) -> _Function:
    """Snakemake works out a function's signature twice for each job, unless the function carries it."""
    vars(function)["__signature__"] = inspect.signature(function)
    return function


class Rules:
    """The parts of each rule. No job takes more than half of the `shared_cores`, which a cluster does not have.

    That is a function, since Snakemake chooses its executor after it has read the Snakefile.
    """

    def __init__(self, snapshot: Snapshot, shared_cores: Callable[[], int | None]) -> None:
        self.grid = grid = snapshot.grid
        self.results = grid.study.output_from(Path.cwd().resolve())
        self._most_threads = cache(lambda: max(1, (shared_cores() or sys.maxsize) // 2))
        self._needs = cache(partial(needs, grid))
        self._endpoints = {
            cell: found for cell, job in grid.jobs.items() if job.llms and (found := endpoints(grid, cell))
        }
        self._hosted = {cell.path: cell for cell in self._endpoints}

    @property
    def totals(self) -> dict[str, int]:
        """A named resource limits jobs only once its total is set."""
        gpus = self.grid.study.compute.gpus
        return {name: 1 for names in self._endpoints.values() for name in names} | ({"gpu": gpus} if gpus else {})

    @property
    def kept_on_submitter(self) -> str:
        """A pattern for the results of the jobs that must not go to a compute node, if there are any."""
        return "|".join(map(re.escape, self._hosted)) if self.grid.study.compute.hosted_llms_on == "submitter" else ""

    def path(self, cell: Cell) -> str:
        return f"{self.results}/{cell.path}"

    def stage(self, name: str) -> Callable[[Wildcards], list[str]]:
        return lambda _: [self.path(cell) for cell in self.grid.cells(*STAGES[name])]

    def output(self, step: Step | None) -> str:
        return f"{self.results}/{PATTERNS[step] if step else '{result}'}"

    def log(self, step: Step | None) -> str:
        return f"{self.results}/logs/{PATTERNS[step] if step else '{result}'}.log"

    def inputs(self, step: Step | None) -> Callable[[Wildcards], list[str]]:
        return _signed(lambda wildcards: list(map(self.path, self.grid.jobs[self._cell(step, wildcards)].inputs)))

    def params(self, step: Step | None) -> Callable[[Wildcards], str]:
        return _signed(lambda wildcards: self.grid.params(self._cell(step, wildcards)))

    def threads(self, step: Step | None) -> Callable[[Wildcards], int]:
        return _signed(lambda wildcards: min(self._needs(self._cell(step, wildcards)).threads, self._most_threads()))

    def resources(self, step: Step | None) -> dict[str, Callable[..., int]]:
        def amount(name: str, growth: int) -> Callable[..., int]:
            def ask(wildcards: Wildcards, attempt: int) -> int:
                return int(getattr(self._needs(self._cell(step, wildcards)), name) * growth ** (attempt - 1))

            return _signed(ask)

        def calls(endpoint: str) -> Callable[..., int]:
            return _signed(lambda wildcards: int(endpoint in self._endpoints.get(self._cell(step, wildcards), ())))

        cells: Iterable[Cell] = self.grid.cells(step) if step else self._endpoints
        asked = {name: calls(name) for cell in cells for name in self._endpoints.get(cell, ())}
        if step and self.grid.study.compute.gpus and any(self._needs(cell).gpus for cell in cells):
            asked["gpu"] = amount("gpus", 1)
        return asked | {"mem_mb": amount("memory_mb", 2), "runtime": amount("minutes", 2)}

    def _cell(self, step: Step | None, wildcards: Wildcards) -> Cell:
        """Without a step, the rule is the one for `kept_on_submitter`."""
        if step is None:
            return self._hosted[wildcards["result"]]
        cell = Cell(step, tuple(wildcards[axis] for axis in AXES[step]))
        if cell not in self.grid.jobs:
            with one_message():
                self.grid.cell_of(Path(self.path(cell)))
        return cell
