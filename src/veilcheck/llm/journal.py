"""Every answer, appended as it arrives to journal/{llm}/{scope}/{writer}.jsonl.

A file has one writer and is never rewritten, so processes and cluster nodes need no locks, even over NFS. A job reads
its own scope's folder and no other.
"""

import json
import logging
import os
import secrets
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.rewriter import Status
from veilcheck.llm.calls import Reply
from veilcheck.llm.interface import ToolCall
from veilcheck.llm.providers import PROVIDERS

FORMAT_VERSION = 2
"""2 added tool calls."""
_SECONDS_BETWEEN_SYNCS = 5
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entry:
    """One line. `provider` and `model` are the settings of the time, and `cost` is None if no price was known."""

    key: str
    item: str
    provider: str
    model: str
    cost: float | None
    reply: Reply


class Journal:
    """One scope's answers. No file is made until there is an answer to keep."""

    def __init__(self, root: Path, llm: str, scope: str) -> None:
        self._folder = root / llm / scope
        self._file: BinaryIO | None = None
        self._synced = time.monotonic()
        self.replies: dict[str, Reply] = {}
        # Names start with the time, so if two jobs ever answered one call, every reader picks the same answer.
        for path in sorted(self._folder.glob("*.jsonl")):
            for entry, _ in read_entries(path):
                self.replies.setdefault(entry.key, entry.reply)

    def append(self, entry: Entry) -> None:
        now = datetime.now(UTC)
        line = {"format_version": FORMAT_VERSION, "time": now.isoformat(timespec="seconds"), **asdict(entry)}
        del line["reply"]["tool_calls_unseen"]
        try:
            if self._file is None:
                self._folder.mkdir(parents=True, exist_ok=True)
                path = self._folder / f"{now:%Y%m%dT%H%M%S%f}-{secrets.token_hex(6)}.jsonl"
                self._file = path.open("xb", buffering=0)
            unwritten = json.dumps(line).encode() + b"\n"
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
            if time.monotonic() - self._synced > _SECONDS_BETWEEN_SYNCS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()
        except OSError as error:
            raise self._unwritable(error) from error
        self.replies[entry.key] = entry.reply

    def close(self) -> None:
        if self._file is not None:
            try:
                with self._file:
                    os.fsync(self._file.fileno())
            except OSError as error:
                raise self._unwritable(error) from error

    def _unwritable(self, error: OSError) -> VeilcheckError:
        return VeilcheckError(
            f"Could not write to the journal in {self._folder}: {error.strerror or error}. Free some space or mend "
            "the folder's permissions, then run again. Earlier answers are kept."
        )


def read_entries(path: Path, start: int = 0) -> Iterator[tuple[Entry, int]]:
    """Each entry from the byte `start` on, with the byte at which its line ends."""
    damaged = 0
    with path.open("rb") as file:
        end = file.seek(start)
        for line in file:
            end += len(line)
            try:
                fields = json.loads(line)
                if fields["format_version"] > FORMAT_VERSION:
                    raise VeilcheckError(f"{path} was written by a newer veilcheck. Upgrade veilcheck to read it.")
                reply = _read_reply(fields)
                entry = Entry(fields["key"], fields["item"], fields["provider"], fields["model"], fields["cost"], reply)
            except (ValueError, KeyError, TypeError):
                # A last line without its end is what a kill leaves, or what a live writer has not finished yet.
                damaged += line.endswith(b"\n") and not line.isspace()
                continue
            yield entry, end
    if damaged:
        _log.warning("%s: skipped %d damaged lines. Their calls will be made again.", path, damaged)


def _read_reply(fields: dict[str, Any]) -> Reply:
    stored = fields["reply"] | {"status": Status(fields["reply"]["status"])}
    if fields["format_version"] == 1:  # A local model was offered no tools, and all that it wrote is in the text.
        return Reply(**stored, tool_calls_unseen=not PROVIDERS[fields["provider"]].in_process)
    return Reply(**stored | {"tool_calls": tuple(ToolCall(**call) for call in stored["tool_calls"])})
