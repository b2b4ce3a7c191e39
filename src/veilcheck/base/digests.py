"""Content hashes of users' files, remembered so that a large file is read once."""

from contextlib import suppress
from pathlib import Path

from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.files import cache_home, digest, digest_of, write_text

_QUICK_TO_READ = 16 << 20


def file_hash(path: Path) -> str:
    try:
        if path.is_dir():
            files = sorted(file for file in path.rglob("*") if file.is_file())
        elif path.stat().st_size > _QUICK_TO_READ:
            files = [path]
        else:
            return digest(path)
        # A copy can keep a file's size and modification time, but not its change time.
        states = [(str(file), (s := file.stat()).st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for file in files]
        note = cache_home() / "digests" / digest_of(states)
        if note.exists():
            return note.read_text(encoding="utf-8")
        found = digest(path)
    except OSError as error:
        raise InputError(f"Could not read {error.filename or path}: {error.strerror}. Check the path.") from error
    with suppress(VeilcheckError):  # Without a writable cache, the file is just read again next time.
        write_text(note, found)
    return found
