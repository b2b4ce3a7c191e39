"""Whether a folder may take results. A run overwrites files in it, and changes who can read it."""

from pathlib import Path

from veilcheck.base.errors import InputError
from veilcheck.runner.state import STATE_FOLDER

_JOURNAL_FILE = "journal/*/**/????????T????????????-????????????.jsonl"


def check_output_folder(folder: Path) -> None:
    """Refuse a folder that holds the user's own files and no results. Files such as .gitkeep do not count."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError(f"{folder} is a file, so results cannot go there. Name a new or empty folder.")
    if _holds_results(folder):
        return
    for path in folder.rglob("*"):
        if not path.is_dir() and not (path.parent == folder and path.name.startswith(".")):
            raise InputError(
                f"{folder} holds files that veilcheck did not make, such as {path.relative_to(folder)}. "
                "It was left as it is. Name a new or empty folder for the results."
            )


def _holds_results(folder: Path) -> bool:
    """Results may have been copied without their hidden state, or a journal restored by itself."""
    if any((folder / STATE_FOLDER / name).is_dir() for name in ("locks", "stamps")) or any(folder.glob(_JOURNAL_FILE)):
        return True
    return any(map(_is_a_result, [*folder.glob("corpus/*.parquet"), *folder.glob("scenarios/*.parquet")]))


def _is_a_result(path: Path) -> bool:
    from veilcheck.base.tables import DamagedError, read_metadata

    try:
        read_metadata(path)
    except DamagedError:
        return False
    return True
