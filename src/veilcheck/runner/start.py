"""What happens on the submitting machine once Snakemake knows its jobs, and before the first one starts."""

import logging
import sys
from collections.abc import Iterable
from pathlib import Path

from filelock import BaseFileLock, Timeout

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.files import private_folder
from veilcheck.base.progress import NOTICE
from veilcheck.runner.fetch import fetch
from veilcheck.study.cell import Cell
from veilcheck.study.grid import Grid
from veilcheck.study.state import State

_held: list[BaseFileLock] = []


def start(grid: Grid, results: Iterable[str]) -> None:
    """Lock the results folder until this process ends, then check keys and fetch models for the jobs to run."""
    state = State(grid)
    _held.append(claim(grid))
    state.forget_failures()
    cells = [grid.cell_of(Path(result)) for result in results]
    print(f"{NOTICE}INFO {len(cells)} jobs to run. Checking that their models are on disk.", file=sys.stderr)
    logging.getLogger("veilcheck").addHandler(handler := logging.StreamHandler())
    handler.setFormatter(logging.Formatter(f"{NOTICE}%(levelname)s %(message)s"))
    try:
        llms = _llms_yet_to_answer(grid, cells)
        for name in llms:
            from veilcheck.llm.client import check_key

            check_key(name, grid.study.llms[name])
        fetch(grid, cells, llms)
    except VeilcheckError as error:
        state.note_failure(error)
        raise


def claim(grid: Grid) -> BaseFileLock:
    """Take the lock of a whole run. Snakemake's own would outlive a killed run, so the profile turns it off."""
    lock = State(grid).lock("run")
    private_folder(grid.study.output)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise VeilcheckError(
            f"Another run is at work in {grid.study.output}. Wait for it or stop it; there is nothing to unlock."
        ) from None
    return lock


def _llms_yet_to_answer(grid: Grid, cells: Iterable[Cell]) -> list[str]:
    """A job with answers in the journal may need no key and no model. If it does, it says so itself."""
    roles = ((name, cell.scope(role)) for cell in cells for role, name in grid.jobs[cell].llms.items())
    return sorted({name for name, scope in roles if not any((grid.study.journal / name / scope).glob("*.jsonl"))})
