"""Follow Snakemake's process: its progress, its jobs' notices, Ctrl-C, and a disk that fills."""

import logging
import re
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.files import DISK_FULL, FULL_DISK_MESSAGE, write_text
from veilcheck.base.progress import NOTICE

_STEPS = re.compile(r"(\d+) of (\d+) steps \(")
_LINES_SHOWN = 25
_SECONDS_TO_STOP = 20
_log = logging.getLogger(__name__)


class Watcher:
    """Logs a run's progress and warnings. The command has one that draws a bar."""

    def steps(self, done: int, total: int) -> None:
        _log.info("%d of %d steps done", done, total)

    def notice(self, level: str, text: str) -> None:
        _log.log(logging.getLevelNamesMapping()[level], "%s", text)

    def line(self, line: str) -> None:
        if steps := _STEPS.match(line):
            self.steps(int(steps[1]), int(steps[2]))
        elif line.startswith("Nothing to be done"):
            self.notice("INFO", "Nothing to be done: every result is up to date.")
        elif line.startswith(NOTICE):
            level, _, text = line.removeprefix(NOTICE).rstrip().partition(" ")
            if level in ("INFO", "WARNING"):  # Errors come once, at the end.
                self.notice(level, text)


def follow(command: list[str], folder: Path, log: Path, show: Callable[[str], None]) -> VeilcheckError | None:
    """Run the command to its end. If it fails, give what its output says of the cause."""
    write_text(log, "")
    tail: deque[str] = deque(maxlen=_LINES_SHOWN)
    interrupts: list[int] = []
    disk_is_full = False
    # Ctrl-C reaches Snakemake too, which then cancels its jobs and must be heard out. The handler comes first: a shell
    # starts background commands with SIGINT ignored, and Snakemake would inherit that.
    with (
        _on_signal(signal.SIGINT, lambda: interrupts.append(1)),
        log.open("ab", buffering=0) as file,
        subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace"
        ) as process,
        _on_signal(signal.SIGTERM, lambda: process.send_signal(signal.SIGINT)),
    ):
        for line in process.stdout or ():
            with suppress(OSError):  # Snakemake must be heard out on a full disk too.
                file.write(line.encode())
            tail.append(line)
            show(line)
            if not disk_is_full and any(f"[Errno {number}]" in line for number in DISK_FULL):
                disk_is_full = True
                _stop(process)
    if interrupts:
        raise KeyboardInterrupt
    if disk_is_full:
        return VeilcheckError(FULL_DISK_MESSAGE)
    if process.returncode == 0:
        return None
    errors = [line.partition(" ERROR ")[2] for line in tail if line.startswith(f"{NOTICE}ERROR ")]
    return VeilcheckError(errors[0].rstrip() if errors else f"The workflow failed. Its log is {log}.\n{''.join(tail)}")


def _stop(process: subprocess.Popen[str]) -> None:
    """Snakemake can wait for ever on a job whose records it could not write."""
    process.send_signal(signal.SIGINT)
    last_resort = threading.Timer(_SECONDS_TO_STOP, process.kill)
    last_resort.daemon = True
    last_resort.start()


@contextmanager
def _on_signal(number: int, act: Callable[[], None]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # No other thread gets signals.
        yield
        return
    before = signal.signal(number, lambda *_: act())
    try:
        yield
    finally:
        signal.signal(number, before)
