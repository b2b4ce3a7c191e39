"""What surrounds every job: its log, its locks, its GPU and the report of its failure."""

import logging
import os
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from filelock import Timeout

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.progress import NOTICE
from veilcheck.jobs.context import Context
from veilcheck.study.needs import endpoints, needs
from veilcheck.study.snapshot import Snapshot
from veilcheck.study.state import State


def run_job(work: Callable[[Context], None], config: Mapping[str, Any], result: str, log: str) -> None:
    """Do the work that makes `result`. On a failure, leave a note for the command and exit."""
    grid = Snapshot.from_config(config).grid
    cell = grid.cell_of(Path(result))
    state = State(grid)
    _log_to(Path(log), cell.path)
    try:
        state.mark_begun(cell)
        with ExitStack() as held:
            # A killed run can leave a job behind. Waiting for it keeps the rate limits, and repeats none of its calls.
            for endpoint in endpoints(grid, cell):
                held.enter_context(state.lock(endpoint))
            if needs(grid, cell).gpus and "SLURM_JOB_GPUS" not in os.environ and "SLURM_STEP_GPUS" not in os.environ:
                _claim_gpu(state, grid.study.compute.gpus, held)
            work(Context(grid, cell))
        state.mark_done(cell)
    except Exception as error:
        if not isinstance(error, VeilcheckError):
            traceback.print_exc()
            error = VeilcheckError(f"A job stopped on an unexpected {type(error).__name__}. Its traceback is in {log}.")
        logging.getLogger(__name__).error("%s", error)
        with suppress(VeilcheckError):  # The disk may be full.
            state.note_failure(error, cell.path)
        sys.exit(error.exit_status)


def _log_to(log: Path, result: str) -> None:
    """Send all output to the log, since Snakemake does not. Warnings and progress also reach the terminal."""
    terminal = logging.StreamHandler(os.fdopen(os.dup(sys.stderr.fileno()), "w", errors="replace"))
    terminal.setFormatter(logging.Formatter(f"{NOTICE}%(levelname)s {result}: %(message)s"))
    terminal.addFilter(lambda record: record.levelno >= logging.WARNING or record.name == "veilcheck.base.progress")
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    written = logging.StreamHandler(sys.stderr)
    written.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    # Only our own logger: at this level the HTTP libraries' would record requests.
    logger = logging.getLogger("veilcheck")
    logger.handlers = [terminal, written]
    logger.setLevel(logging.INFO)
    logger.propagate = False


def _claim_gpu(state: State, count: int, held: ExitStack) -> None:
    """On a workstation Snakemake only counts GPUs, so each job takes one that no other job holds."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    devices = visible.split(",")[:count] if visible is not None else list(map(str, range(count)))
    while True:
        for index, device in enumerate(devices):
            with suppress(Timeout):
                held.enter_context(state.lock(f"gpu-{index}").acquire(blocking=False))
                os.environ["CUDA_VISIBLE_DEVICES"] = device
                return
        time.sleep(1)
