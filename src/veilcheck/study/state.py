"""What a results folder knows about itself: which results are current, who is at work, and why jobs failed."""

import json
from pathlib import Path

from filelock import BaseFileLock, FileLock

from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.files import digest_of, write_text
from veilcheck.study.cell import Cell
from veilcheck.study.grid import Grid


class State:
    """Snakemake's own record of settings stays behind when results are moved, so each result has a stamp as well."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.folder = grid.study.output / ".state"

    def result(self, cell: Cell) -> Path:
        return self._grid.study.output / cell.path

    def is_current(self, cell: Cell) -> bool:
        stamp = self._stamp(cell)
        return self.result(cell).exists() and stamp.exists() and stamp.read_text() == self._grid.fingerprint(cell)

    def mark_begun(self, cell: Cell) -> None:
        self._stamp(cell).unlink(missing_ok=True)
        self._failure_note(cell.path).unlink(missing_ok=True)

    def mark_done(self, cell: Cell) -> None:
        write_text(self._stamp(cell), self._grid.fingerprint(cell))

    def lock(self, name: str) -> BaseFileLock:
        """A lock that the operating system lifts when its holder dies, so that nobody has to."""
        return FileLock(self.folder / "locks" / name)

    def note_failure(self, error: VeilcheckError, where: str = "") -> None:
        """Snakemake exits 1 whatever went wrong, and a cluster job has no terminal, so the cause goes by file."""
        note = {"message": str(error), "where": where, "bad_input": isinstance(error, InputError)}
        write_text(self._failure_note(where), json.dumps(note))

    def forget_failures(self) -> None:
        for note in (self.folder / "failures").glob("[!.]*.json"):
            note.unlink(missing_ok=True)

    def failure(self) -> VeilcheckError | None:
        """The failures of the last run as one error, each cause once."""
        notes = [json.loads(note.read_text("utf-8")) for note in (self.folder / "failures").glob("[!.]*.json")]
        causes: dict[str, str] = {}
        for note in sorted(notes, key=lambda note: note["where"]):
            causes.setdefault(note["message"], note["where"])
        if not causes:
            return None
        kind = InputError if all(note["bad_input"] for note in notes) else VeilcheckError
        return kind(
            "\n".join(f"{cause} (While making {where}.)" if where else cause for cause, where in causes.items())
        )

    def _stamp(self, cell: Cell) -> Path:
        return self.folder / "stamps" / f"{cell.path}.sha256"

    def _failure_note(self, where: str) -> Path:
        return self.folder / "failures" / f"{digest_of(where)}.json"
