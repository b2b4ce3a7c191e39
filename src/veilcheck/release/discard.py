"""Giving up a draft that was never published. The ledger keeps its entry, and later cards count it."""

from pathlib import Path

from veilcheck.base.errors import InputError, suggest
from veilcheck.release.folder import Folder
from veilcheck.release.ledger import Ledger


def discard(study_folder: Path, name: str, *, dry_run: bool = False) -> str:
    """Returns what to tell the user. The ledger changes first, so a draft never vanishes unrecorded."""
    folder = Folder(study_folder, name)
    with folder.locked():
        ledger = Ledger(folder.ledger)
        draw = _draw_of(folder, ledger, name)
        if dry_run:
            return f"This was a dry run: {name} can be discarded, and was left as it is."
        ledger.discard(draw, had_bundle=folder.has_had_a_bundle or not folder.state.exists())
        said = f"Discarded {name}. The ledger keeps that on record, and the card of its next release will say so."
        if not folder.path.exists():
            return said
        folder.forget_cache()
        place = folder.discarded / f"{name}-{draw}"
        place.parent.mkdir(exist_ok=True)
        folder.path.rename(place)
        return f"{said}\nIts files are now in {place}. Publish none of them; you may delete them."


def _draw_of(folder: Folder, ledger: Ledger, name: str) -> str:
    """That of the folder or, if the folder is gone, the last one of this name."""
    state = folder.read_state()
    for entry in reversed(ledger.entries):
        if entry.name == name and (entry.draw == state.draw if state else not entry.discarded):
            return entry.draw
    names = {entry.name for entry in ledger.entries if not entry.discarded} - {name}
    remedy = suggest(name, names) if names else "There is nothing to discard."
    if state:
        remedy = "Restore the ledger from a backup, or run that release again, which writes its entry anew."
    raise InputError(f'{folder.ledger} has no draft named "{name}". {remedy}')
