"""The secret that keys every hash of private text under releases/. It is kept outside that folder."""

import hmac
import os
import re
import secrets
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from veilcheck.base.errors import InputError
from veilcheck.base.files import atomic, private_folder

VARIABLE = "VEILCHECK_LEDGER_KEY"
_BYTES = 32


class Key:
    """From the environment, or else from `path`. If neither has one it is new, and is stored only by `save`."""

    def __init__(self, path: Path, used: Collection[str]) -> None:
        """`used` holds the `id` of the key of each stored record. With another key, no text would match them."""
        self._path = path
        from_environment = os.environ.get(VARIABLE, "").strip()
        source = VARIABLE if from_environment else str(path)
        written = from_environment or _read(path)
        self._is_new = written is None
        if written is not None and not re.fullmatch(f"[0-9a-fA-F]{{{2 * _BYTES}}}", written):
            raise InputError(
                f"{source} does not hold a ledger's key, which is {2 * _BYTES} hexadecimal digits. Restore it from "
                "a backup."
            )
        self._secret = secrets.token_bytes(_BYTES) if written is None else bytes.fromhex(written)
        self.id = self.hash("key id")[:16]
        if set(used) - {self.id}:
            fault = f"The ledger's key {path} is missing" if self._is_new else f"{source} is not this ledger's key"
            raise InputError(
                f"{fault}, so texts that were released before would not be recognized. Restore {path} from a backup, "
                f"or set {VARIABLE} to its content. If the key is lost for good, move the releases folder away: the "
                "next release then begins a ledger that knows nothing of the budgets spent so far."
            )

    def hash(self, digest: str) -> str:
        """HMAC-SHA-256 of a plain hash, so that a record which holds one can be keyed without its text."""
        return hmac.digest(self._secret, digest.encode(), "sha256").hex()[:32]

    def save(self) -> None:
        """Call this before anything keyed is written. A power cut must not keep the records and lose their key."""
        if self._is_new:
            folder = private_folder(self._path.parent)
            with atomic(self._path) as temporary:
                temporary.touch(mode=0o600)
                temporary.write_text(self._secret.hex() + "\n", encoding="ascii")
            _flush(folder)
            _flush(folder.parent)
            self._is_new = False


def _flush(folder: Path) -> None:
    with suppress(OSError):  # Some file systems cannot flush a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _read(path: Path) -> str | None:
    if not path.exists():
        return None
    private_folder(path.parent)  # A key that was restored by hand comes without the folder's .gitignore.
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise InputError(f"Could not read the ledger's key {path}: {error.strerror}. Make it readable.") from error
