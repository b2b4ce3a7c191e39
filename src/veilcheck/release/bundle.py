"""Writes the one folder that is meant to be published."""

import pandas as pd

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.files import write_text
from veilcheck.base.tables import write_table
from veilcheck.release.card import Card
from veilcheck.release.folder import Folder


def write_bundle(folder: Folder, data: pd.DataFrame, card: Card) -> None:
    """The folder appears whole, so the data is never there without its card."""
    partial = folder.path / ".partial-bundle"
    write_table(data, partial / "data.parquet", {"release": card.plan.settings.name, "guarantee_text": card.guarantee})
    write_text(partial / "README.md", str(card))
    try:
        partial.rename(folder.bundle)
    except OSError as error:
        raise VeilcheckError(f"Could not write {folder.bundle}: {error.strerror}. Run the release again.") from error
