"""Arrays derived from public tables and models, computed once and shared between processes."""

import logging
import zipfile
from collections.abc import Callable
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from veilcheck.base.digests import digest_of
from veilcheck.base.files import atomic, cache_home

Arrays = tuple[NDArray[Any], ...]

_VERSION = 1
_log = logging.getLogger(__name__)


def cached(name: str, key: object, compute: Callable[[], Arrays]) -> Arrays:
    """The arrays for `key`, which is JSON data that names everything they depend on. A damaged file is made again.

    `name` is a folder of the cache, and the start of a file's name.
    """
    path = cache_home() / f"{name}-{digest_of([_VERSION, key])[:32]}.npz"

    def read() -> Arrays | None:
        try:
            with path.open("rb") as file, np.load(file) as stored:
                return tuple(stored[array] for array in stored.files)
        except (OSError, ValueError, EOFError, zipfile.BadZipFile):
            return None

    if arrays := read():
        return arrays
    lock = FileLock(path.with_suffix(".lock"), fallback_to_soft=False)  # A soft one would outlive a kill.
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except OSError as error:
        _log.warning(
            "Cannot keep a cache in %s (%s). Set VEILCHECK_CACHE to start faster.", path.parent, error.strerror
        )
        return compute()
    try:
        if arrays := read():  # Another process made it while this one waited.
            return arrays
        _log.info("Preparing %s, once.", name)
        arrays = compute()
        with atomic(path) as temporary, temporary.open("wb") as file:
            np.savez(file, *arrays)
        return arrays
    finally:
        lock.release()
