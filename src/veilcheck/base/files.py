"""Where files go, and writes that are whole or nothing."""

import errno
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from veilcheck.base.errors import InputError, VeilcheckError

DISK_FULL = (errno.ENOSPC, errno.EDQUOT)
FULL_DISK_MESSAGE = (
    "The disk is full, or your quota is used up, for the results or the temporary folder (TMPDIR). "
    "Free some space and run again: finished work is kept."
)
IGNORE_ALL = "# veilcheck keeps private data here.\n*\n"


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary path beside `path`, which replaces it only if the block ends without an error."""
    # Only the end of the name is used, since the whole may be as long as a name can be.
    temporary = path.with_name(f".partial-{secrets.token_hex(6)}-{path.name[-40:]}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        with temporary.open("rb") as written:
            os.fsync(written.fileno())
        temporary.replace(path)
    except OSError as error:
        raise VeilcheckError(
            f"Could not write {path}: {error.strerror or error}. Free some space or choose another place, "
            "then run again. No half-written file was left."
        ) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_text(path: Path, text: str) -> None:
    with atomic(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="")


def private_folder(path: Path) -> Path:
    """Create the folder if need be, and keep it from other users and from git."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.chmod(0o700)
    except OSError as error:
        raise InputError(f"Could not make {path} a private folder: {error.strerror}. Choose one you own.") from error
    ignore_in_git(path)
    return path


def ignore_in_git(folder: Path) -> None:
    """Keep `git add` from staging anything in the folder, whatever the repository's own rules say."""
    file = folder / ".gitignore"
    rules = file.read_text("utf-8", "replace") if file.exists() else ""
    if not rules.endswith(IGNORE_ALL):  # The last rule that matches wins.
        write_text(file, f"{rules}\n{IGNORE_ALL}".lstrip())


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private temporary folder, which is removed however the block ends."""
    try:
        scratch = tempfile.TemporaryDirectory()
    except OSError as error:
        raise VeilcheckError(
            f"Could not make a temporary folder: {error.strerror}. Free some space, or set TMPDIR to another place."
        ) from error
    with scratch as name:
        yield Path(name).resolve()


def cache_home() -> Path:
    """Where public data, such as parsed vectors, is kept between studies. Private text never goes here."""
    if chosen := os.environ.get("VEILCHECK_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "veilcheck"
