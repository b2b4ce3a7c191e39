"""Run a study's workflow in Snakemake."""

import json
import re
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from veilcheck.base.errors import InputError, VeilcheckError, suggest
from veilcheck.base.files import digest_of, write_text
from veilcheck.base.progress import NOTICE
from veilcheck.runner.preflight import check_study
from veilcheck.runner.start import claim
from veilcheck.study.cell import STAGES, Cell
from veilcheck.study.grid import Grid
from veilcheck.study.snapshot import Snapshot
from veilcheck.study.state import State

_STEPS = re.compile(r"(\d+) of (\d+) steps \(")
_LINES_SHOWN = 25


class Watcher(Protocol):
    def steps(self, done: int, total: int) -> None: ...

    def notice(self, level: str, text: str) -> None: ...


def workflow_folder() -> Path:
    """Where the Snakefile is: inside an installed package, or at the top of a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "workflow" if (package / "workflow" / "Snakefile").exists() else package.parents[1]


def launch(
    snapshot: Snapshot, targets: Sequence[str], *, cores: int, slurm: bool, extra: Sequence[str], watcher: Watcher
) -> None:
    """With `extra` arguments, Snakemake speaks for itself. Without, its output goes to a log and `watcher` follows."""
    grid, state = snapshot.grid, State(snapshot.grid)
    check_study(grid)
    names, cells = _resolve(grid, targets or ["report"])
    lock = claim(grid)  # For an early answer only: Snakemake's process holds it for the run.
    state.forget_failures()
    lock.release()
    config = snapshot.as_config()
    stored = state.folder / "snapshots" / f"{digest_of(config)}.json"
    write_text(stored, json.dumps(config))
    stale = [cell for cell in grid.needed_for(cells) if state.result(cell).exists() and not state.is_current(cell)]
    folder = workflow_folder()
    command = [sys.executable, "-m", "snakemake", *names, "--snakefile", str(folder / "Snakefile")]
    command += ["--configfile", str(stored), "--workflow-profile", str(folder / "profiles" / "default")]
    command += ["--forcerun", *(_as_target(grid, cell) for cell in stale)] if stale else []
    if slurm:
        command += ["--profile", str(folder / "profiles" / "slurm"), "--local-cores", str(cores)]
    else:
        command += ["--cores", str(cores)]
    log = grid.study.output / "logs" / "snakemake.log"
    status = _follow([*command, *extra], grid.study.folder, log, _echo if extra else _relay_to(watcher))
    if status != 0:
        tail = "" if extra else "\n" + "".join(log.read_text("utf-8").splitlines(keepends=True)[-_LINES_SHOWN:])
        raise state.failure() or VeilcheckError(f"The workflow failed. Its log is {log}.{tail}")


def _resolve(grid: Grid, targets: Sequence[str]) -> tuple[list[str], list[Cell]]:
    """Each target as Snakemake names it, and the cells that they stand for."""
    names, cells = [], []
    for target in targets:
        if (stage := "report" if target == "all" else target) in STAGES:
            names.append(stage)
            cells += grid.cells(*STAGES[stage])
            continue
        if "." not in target:
            raise InputError(
                f'There is no stage "{target}". {suggest(target, STAGES)} A target is a stage or a result.'
            )
        here = Path(target).resolve()
        cells.append(grid.cell_of(here if here.is_relative_to(grid.study.output) else grid.study.folder / target))
        names.append(_as_target(grid, cells[-1]))
    return names, cells


def _as_target(grid: Grid, cell: Cell) -> str:
    return f"{grid.study.output_from(grid.study.folder)}/{cell.path}"


def _follow(command: list[str], folder: Path, log: Path, show: Callable[[str], None]) -> int:
    log.parent.mkdir(parents=True, exist_ok=True)
    interrupts: list[int] = []
    # Ctrl-C reaches Snakemake too, which then cancels its jobs and must be heard out. The handler comes first: a shell
    # starts background commands with SIGINT ignored, and Snakemake would inherit that.
    with (
        _on_signal(signal.SIGINT, lambda: interrupts.append(1)),
        log.open("w", encoding="utf-8", buffering=1) as file,
        subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace"
        ) as process,
        _on_signal(signal.SIGTERM, lambda: process.send_signal(signal.SIGINT)),
    ):
        for line in process.stdout or ():
            file.write(line)
            show(line)
    if interrupts:
        raise KeyboardInterrupt
    return process.returncode


@contextmanager
def _on_signal(number: int, act: Callable[[], None]) -> Iterator[None]:
    before = signal.signal(number, lambda *_: act())
    try:
        yield
    finally:
        signal.signal(number, before)


def _echo(line: str) -> None:
    print(line, end="", flush=True)


def _relay_to(watcher: Watcher) -> Callable[[str], None]:
    def relay(line: str) -> None:
        if steps := _STEPS.match(line):
            watcher.steps(int(steps[1]), int(steps[2]))
        elif line.startswith("Nothing to be done"):
            watcher.notice("INFO", "Nothing to be done: every result is up to date.")
        elif line.startswith(NOTICE):
            level, _, text = line.removeprefix(NOTICE).rstrip().partition(" ")
            if level in ("INFO", "WARNING"):  # Errors come once, at the end.
                watcher.notice(level, text)

    return relay
