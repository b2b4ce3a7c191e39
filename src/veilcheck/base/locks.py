"""Locks that the operating system lifts when their holder dies, so that nobody has to."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from veilcheck.base.errors import VeilcheckError


def take_lock(path: Path, *, wait: bool) -> BaseFileLock | None:
    """The lock, already held, or None if another process has it. Call `release` to give it up."""
    # A soft lock is a file that stays behind after a kill, and would shut out every later run.
    lock = FileLock(path, fallback_to_soft=False)
    try:
        lock.acquire(blocking=wait)
    except Timeout:
        return None
    except OSError as error:
        raise VeilcheckError(
            f"Could not lock {path}: {error.strerror}. Without locks, two runs could overwrite each other's work and "
            "pay twice. Work on a local disk, or on a mount that has locks (NFS 4, or Lustre with `flock`)."
        ) from error
    return lock
