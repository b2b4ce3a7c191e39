"""Score text that was protected elsewhere, through a study that the user never has to write."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.exits import interrupt, on_stop_signals
from veilcheck.base.files import scratch_folder
from veilcheck.base.matching import pieces
from veilcheck.runner.conclusions import Conclusions
from veilcheck.runner.launch import launch
from veilcheck.runner.process import Watcher
from veilcheck.score.corpus.pairing import best_pairing
from veilcheck.study.snapshot import Snapshot

_TOLERATED_MISMATCHES = 0.2


def evaluate_pairs(
    pairs: pd.DataFrame,
    *,
    metrics: Sequence[str],
    protect: Sequence[str] | None = None,
    output: Path | None,
    cores: int,
    watcher: Watcher,
) -> Conclusions:
    """`pairs` has the columns id, text, protected and perhaps author, label and status. Only `output` is kept."""
    with on_stop_signals(interrupt), scratch_folder() as folder:
        # Two files, so that new protected text leaves the scores of the original as they are.
        theirs = {"text": "protected"} | ({"status": "status"} if "status" in pairs else {})
        _save(pairs.drop(columns=[*theirs.values()]), folder / "original.jsonl")
        _save(pairs[["id", *theirs.values()]], folder / "protected.jsonl")
        columns = {role: role for role in ("id", "author", "label") if role in pairs}
        study = {
            "output": str(output.absolute() if output else folder / "results"),
            "datasets": {"original": {"path": "original.jsonl", "examples": False, **columns}},
            "mechanisms": {"protected": {"kind": "external", "path": "protected.jsonl", **theirs}},
            "score": {"metrics": list(metrics)} if metrics else {},
            "protect": protect,
            "report": {"title": "Evaluation"},
        }
        snapshot = Snapshot(study, folder / "evaluate")
        return launch(snapshot, [] if output else ["score"], cores=cores, slurm=False, extra=(), watcher=watcher)


def _save(frame: pd.DataFrame, path: Path) -> None:
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    try:
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), "ascii")
    except OSError as error:
        raise VeilcheckError(
            f"Could not copy the texts to the temporary folder {path.parents[1]}: {error.strerror}. "
            "Free some space, or set TMPDIR to another place."
        ) from error


def check_order(originals: Sequence[str], protected: Sequence[str], remedy: str) -> None:
    """Refuse texts that are paired by position but plainly do not line up, since their utility would be wrong."""
    if len(originals) != len(protected):
        raise InputError(f"There are {len(originals):,} original texts and {len(protected):,} protected ones. {remedy}")
    found = best_pairing(*([" ".join(pieces(text)) for text in side] for side in (originals, protected)))
    moved = np.flatnonzero(found != np.arange(len(found)))
    if len(moved) > _TOLERATED_MISMATCHES * len(found):
        raise InputError(
            f"The texts seem to be in another order: original {moved[0] + 1} is much more like protected text "
            f"{found[moved[0]] + 1} than like its own, and so it is with {len(moved):,} of {len(found):,}. {remedy}"
        )
