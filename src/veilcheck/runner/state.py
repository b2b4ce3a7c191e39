"""Who is at work in a results folder, and why its jobs failed."""

import json
from pathlib import Path

from filelock import BaseFileLock

from veilcheck.base.digests import digest_of
from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.files import private_folder, write_text
from veilcheck.base.locks import take_lock

STATE_FOLDER = ".state"


class RunState:
    def __init__(self, output: Path) -> None:
        self._output = output
        self.folder = output / STATE_FOLDER

    def lock(self, name: str, *, wait: bool) -> BaseFileLock | None:
        return take_lock(self.folder / "locks" / name, wait=wait)

    def claim(self) -> BaseFileLock:
        """Take the lock of a whole run. Snakemake's own would outlive a killed run, so the profile turns it off."""
        private_folder(self._output)
        if not (lock := self.lock("run", wait=False)):
            raise VeilcheckError(
                f"Another run is at work in {self._output}. Wait for it or stop it; there is nothing to unlock."
            )
        for note in self._failure_notes():
            note.unlink(missing_ok=True)
        return lock

    def note_failure(self, error: VeilcheckError, where: str = "") -> None:
        """Snakemake exits 1 whatever went wrong, and a cluster job has no terminal, so the cause goes by file."""
        note = {"message": str(error), "where": where, "bad_input": isinstance(error, InputError)}
        write_text(self._failure_note(where), json.dumps(note))

    def forget_failure(self, where: str) -> None:
        self._failure_note(where).unlink(missing_ok=True)

    def failure(self) -> VeilcheckError | None:
        """The failures of the last run as one error, each cause once."""
        notes = [json.loads(note.read_text("utf-8")) for note in self._failure_notes()]
        causes: dict[str, str] = {}
        for note in sorted(notes, key=lambda note: note["where"]):
            causes.setdefault(note["message"], note["where"])
        if not causes:
            return None
        kind = InputError if all(note["bad_input"] for note in notes) else VeilcheckError
        return kind(
            "\n".join(f"{cause} (While making {where}.)" if where else cause for cause, where in causes.items())
        )

    def _failure_notes(self) -> list[Path]:
        return list((self.folder / "failures").glob("[!.]*.json"))

    def _failure_note(self, where: str) -> Path:
        return self.folder / "failures" / f"{digest_of(where)}.json"
