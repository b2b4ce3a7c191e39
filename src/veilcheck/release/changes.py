"""What differs between the settings that a release was begun with and today's."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from veilcheck.base.digests import digest, file_hash
from veilcheck.base.settings import plain

_ABSENT = object()

SameFile = Callable[[Any, Path], bool]
"""Whether what a state recorded stands for this file as it is now."""


def differences(before: Mapping[str, Any], now: Mapping[str, Any], same_file: SameFile) -> Iterator[str]:
    """The dotted keys that changed, appeared or vanished. `now` holds paths, where `before` holds their hashes."""
    for key in sorted(before.keys() | now.keys()):
        old, new = before.get(key, _ABSENT), now.get(key, _ABSENT)
        if isinstance(old, dict) and isinstance(new, dict):
            yield from (f"{key}.{inner}" for inner in differences(old, new, same_file))
        elif not (same_file(old, new) if isinstance(new, Path) else old == plain(new, file_hash)):
            yield key


def same_hash(recorded: Any, path: Path) -> bool:
    return bool(recorded == file_hash(path))


def same_in_format_1(study_folder: Path, recorded: Any, path: Path) -> bool:
    """Format 1 hashed a plug-in without the modules that it imports, and kept a word plug-in's path as written."""
    if not isinstance(recorded, str):
        return False
    return study_folder / recorded == path or recorded in (file_hash(path), digest(path))
