"""Show a run's progress: a bar on a terminal, and lines elsewhere."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeElapsedColumn


class _Display:
    def __init__(self, bar: Progress) -> None:
        self._bar = bar
        self._task: TaskID | None = None
        self._twentieths = -1

    def steps(self, done: int, total: int) -> None:
        if self._task is None:
            self._task = self._bar.add_task("")
        self._bar.update(self._task, completed=done, total=total)
        if self._bar.disable and done * 20 // total > self._twentieths:
            self._twentieths = done * 20 // total
            self.notice("INFO", f"{done} of {total} steps done")

    def notice(self, level: str, text: str) -> None:
        self._bar.console.out(text if level == "INFO" else f"Warning: {text}", highlight=False)


@contextmanager
def watch() -> Iterator[_Display]:
    console = Console(stderr=True)
    columns = ("Jobs", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal, redirect_stdout=False) as bar:
        yield _Display(bar)
