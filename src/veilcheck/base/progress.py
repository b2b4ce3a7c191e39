"""What a user is told while work goes on: warnings, and progress as a bar or as a line now and then."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from veilcheck.base.errors import printable

NOTICE = "veilcheck "
"""Starts each line that a job writes for the user, so that the command can pick it out of Snakemake's output."""
_SECONDS_BETWEEN_LINES = 20
_log = logging.getLogger(__name__)


class _Printable(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


def log_handler(stream: TextIO, form: str) -> logging.Handler:
    handler = logging.StreamHandler(stream)
    handler.setFormatter(_Printable(form))
    return handler


def notices(stream: TextIO, about: str = "") -> logging.Handler:
    return log_handler(stream, f"{NOTICE}%(levelname)s {about}%(message)s")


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
