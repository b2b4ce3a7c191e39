"""The one folder that is meant to be published."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.files import write_text
from veilcheck.base.tables import DamagedError, read_table, write_table

_DATA, _CARD = "data.parquet", "README.md"


def write_bundle(bundle: Path, data: pd.DataFrame, metadata: Mapping[str, str], card: str) -> None:
    """It appears whole, so the data is never there without its card."""
    partial = bundle.with_name(".partial-bundle")
    write_table(data, partial / _DATA, metadata)
    write_text(partial / _CARD, card)
    try:
        partial.rename(bundle)
    except OSError as error:
        raise VeilcheckError(f"Could not write {bundle}: {error.strerror}. Run the release again.") from error


def mend_bundle(bundle: Path, data: pd.DataFrame, metadata: Mapping[str, str], card: str) -> list[str]:
    """Rebuild the files that are missing or cut, and name them. A card may have been added to, but never the data."""
    rebuilt = []
    try:
        stored = read_table(bundle / _DATA)
    except DamagedError:
        write_table(data, bundle / _DATA, metadata)
        rebuilt.append(_DATA)
    else:
        if list(stored) != list(data) or any(stored[name].tolist() != data[name].tolist() for name in data):
            raise InputError(
                f"{bundle / _DATA} is not the data that was checked: it was edited, or other rows are withheld now. "
                f"Do not publish it. Move {bundle} away, and run the release again."
            )
    whole = card.encode()
    written = (bundle / _CARD).read_bytes() if (bundle / _CARD).exists() else b""
    if written != whole and whole.startswith(written):
        write_text(bundle / _CARD, card)
        rebuilt.append(_CARD)
    return rebuilt
