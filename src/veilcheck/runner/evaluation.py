"""Score text that was protected elsewhere, through a study that the user never has to write."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.base.exits import interrupt, on_stop_signals
from veilcheck.base.files import scratch_folder
from veilcheck.runner.conclusions import Conclusions
from veilcheck.runner.launch import launch
from veilcheck.runner.process import Watcher
from veilcheck.study.snapshot import Snapshot

_ROWS_COMPARED = 300
_CLEAR_MATCH = 0.3
"""A cosine of TF-IDF vectors that unrelated documents seldom reach."""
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
    """Refuse texts that are paired by position but do not line up. A stranger's text would look perfectly private."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    if len(originals) != len(protected):
        raise InputError(f"There are {len(originals):,} original texts and {len(protected):,} protected ones. {remedy}")
    if not any(map(str.strip, originals)):
        return
    vectorizer = TfidfVectorizer(token_pattern=r"\w+|\S", sublinear_tf=True)
    known = vectorizer.fit_transform(originals)
    rows = range(0, len(protected), 1 + len(protected) // _ROWS_COMPARED)
    cosines = (vectorizer.transform([protected[row] for row in rows]) @ known.T).tocsr()
    best, own = cosines.max(axis=1).toarray().ravel(), np.ravel(cosines[np.arange(len(rows)), list(rows)])
    mismatched = np.flatnonzero((best > _CLEAR_MATCH) & (best > 2 * own))
    # Noise resembles some original by chance, but it favours the same few. Texts out of order each find their own.
    found = {cosines[place].argmax() for place in mismatched}
    if len(found) > _TOLERATED_MISMATCHES * len(rows):
        row, other = rows[mismatched[0]], cosines[mismatched[0]].argmax()
        raise InputError(
            f"The texts seem to be in another order: protected text {row + 1} is much more like original {other + 1} "
            f"than like its own, and so it is with {len(mismatched)} of {len(rows)} that were compared. {remedy}"
        )
