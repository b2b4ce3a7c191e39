"""A release's files, and the state that lets it resume without drawing noise twice."""

import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock, Timeout

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.files import private_folder, write_text
from veilcheck.base.tables import read_metadata, read_table, write_table
from veilcheck.release.stored import Stored


class State(Stored):
    """`corpus` is a hash. `noise` holds the settings that shaped the draw, and `repair` those of the later steps."""

    remedy = "Restore it from a backup, or release under another name with --release-again."

    draw: str
    corpus: str
    noise: dict[str, Any]
    repair: dict[str, Any]
    drawn: bool = False


class Folder:
    """`releases/NAME`. All of it is private but for `bundle`."""

    def __init__(self, study_folder: Path, name: str) -> None:
        self.releases = study_folder / "releases"
        self.ledger = self.releases / "ledger.jsonl"
        self.path = self.releases / name
        self.state = self.path / "state.json"
        self.sanitized = self.path / "sanitized.parquet"
        self.journal = self.path / "journal"
        self.work = self.path / "work"
        """What follows from the sanitized text and the settings, and can be made again."""
        self.cache = self.work / "cache"
        self.id_map = self.path / "id-map.csv"
        self.withheld = self.path / "withheld.csv"
        self.pilot = self.path / "pilot.csv"
        self.measured = self.path / "measured.csv"
        self.bundle = self.path / "bundle"

    def locked(self) -> AbstractContextManager[object]:
        """One release at a time for each ledger: two at once could each miss the other's entry."""
        try:
            return FileLock(private_folder(self.releases) / ".lock", timeout=0).acquire()
        except Timeout:
            raise VeilcheckError(f"Another release is running in {self.releases}. Wait for it to end.") from None

    def prepare(self) -> None:
        """Make the folder, and remove what a killed run left half-written, since that may hold another draw."""
        private_folder(self.path)
        for leftover in [*self.releases.glob(".partial-*"), *self.path.rglob(".partial-*")]:
            shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink(missing_ok=True)

    def forget_repair(self) -> None:
        shutil.rmtree(self.work, ignore_errors=True)
        for file in (self.id_map, self.withheld, self.pilot, self.measured):
            file.unlink(missing_ok=True)

    def kept(self, step: str, inputs: object, make: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        """A step's result, made only if no earlier run made it from the same `inputs`, which are JSON data."""
        path = self.work / f"{step}.parquet"
        if not path.exists() or read_metadata(path)["inputs"] != inputs:
            write_table(make(), path, {"inputs": inputs})
        return read_table(path)

    def read_state(self) -> State | None:
        return State.parse(State.read_text(self.state), str(self.state)) if self.state.exists() else None

    def write_state(self, state: State) -> None:
        write_text(self.state, state.model_dump_json(indent=2) + "\n")

    def write_bundle(self, data: pd.DataFrame, metadata: dict[str, str], card: str) -> None:
        """The one folder that is meant to be published appears whole, so the data is never there without its card."""
        partial = self.path / ".partial-bundle"
        write_table(data, partial / "data.parquet", metadata)
        write_text(partial / "README.md", card)
        try:
            partial.rename(self.bundle)
        except OSError as error:
            raise VeilcheckError(f"Could not write {self.bundle}: {error.strerror}. Run the release again.") from error
