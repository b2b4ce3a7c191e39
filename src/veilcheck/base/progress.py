"""Progress of a long step: a bar on a terminal, and a line now and then in a log."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

NOTICE = "veilcheck "
"""Starts each line that a job writes for the user, so that the command can pick it out of Snakemake's output."""
_SECONDS_BETWEEN_LINES = 20
_log = logging.getLogger(__name__)


@contextmanager
def progress(task: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function that takes the number of items just finished."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            handle = bar.add_task(escape(task), total=total)
            yield lambda count: bar.advance(handle, count)
        return
    done, last = 0, time.monotonic()

    def advance(count: int) -> None:
        nonlocal done, last
        done += count
        if done != total and time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            _log.info("%s: %d%s", task, done, f" of {total}" if total else "")
            last = time.monotonic()

    yield advance
