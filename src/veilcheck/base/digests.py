"""Content hashes."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.files import cache_home, write_text

_QUICK_TO_READ = 16 << 20


def digest(path: Path) -> str:
    """SHA-256 of a file, or of a folder's files and their relative names."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        return digest_of([(file.relative_to(path).as_posix(), digest(file)) for file in files])
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def digest_of(data: object) -> str:
    """SHA-256 of JSON data, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def file_hash(path: Path) -> str:
    """The `digest` of a user's file, remembered so that a large one is read once."""
    with _reading(path):
        if path.is_file() and path.stat().st_size <= _QUICK_TO_READ:
            return digest(path)
        note = cache_home() / "digests" / digest_of(file_states(path))
        if note.exists():
            return note.read_text(encoding="utf-8")
        found = digest(path)
    with suppress(VeilcheckError):  # Without a writable cache, the file is just read again next time.
        write_text(note, found)
    return found


def file_states(path: Path) -> list[tuple[object, ...]]:
    """What any write to a file or folder changes. A copy can keep the size and time, but not the change time."""
    with _reading(path):
        files = sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]
        return [(str(file), (s := file.stat()).st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for file in files]


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Could not read {error.filename or path}: {error.strerror}. Check the path.") from error
