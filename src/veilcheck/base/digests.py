"""Content hashes."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.files import cache_home, write_text
from veilcheck.base.imports import imported_files

_QUICK_TO_READ = 16 << 20


def digest(path: Path) -> str:
    """SHA-256 of a file, or of a folder's files and their relative names."""
    if path.is_dir():
        return digest_of([(file.relative_to(path).as_posix(), digest(file)) for file in sorted(_files_in(path))])
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def digest_of(data: object) -> str:
    """SHA-256 of JSON data, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def file_hash(path: Path) -> str:
    """The `digest` of a user's file. A large one is read once, and a Python file's covers the modules it imports."""
    with _reading(path):
        if modules := _modules_of(path):
            return digest_of([digest(file) for file in (path, *modules)])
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
        files = sorted(_files_in(path)) if path.is_dir() else [path, *_modules_of(path)]
        return [(str(file), (s := file.stat()).st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for file in files]


def _modules_of(path: Path) -> list[Path]:
    return imported_files(path) if path.suffix == ".py" and path.is_file() else []


def _files_in(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """The files at any depth. Links are followed, as the readers follow them, unless they lead back up."""
    if (real := folder.resolve()) in above:
        return
    for entry in folder.glob("*"):
        if entry.is_dir():
            yield from _files_in(entry, (*above, real))
        elif entry.is_file():
            yield entry


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Could not read {error.filename or path}: {error.strerror}. Check the path.") from error
