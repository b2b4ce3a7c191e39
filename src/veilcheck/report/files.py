"""The files of a report, and the record of them by which a later run knows its own from the user's."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel

from veilcheck.base.digests import digest
from veilcheck.base.files import atomic, write_text
from veilcheck.study.cell import REPORT

PRIVATE_PAGE, EXPORTS = "report-private.html", "report"
_RECORD = ".state/report-files.json"
_OLDER_EXPORT = re.compile(
    r"table-(verdicts(-agents)?|reconstruction-(attacker|publisher)|leaks|strategies(-versus-none)?|best-strategies"
    r"|contexts-(is_ad|hls_probed)|covertness|known-answers|guarantees(-all)?|budgets|inputs|cost|versions|hashes"
    r"|(main|change|comparison|further|known|largely_unknown)-\d+-(?P<of_table>.+))\.(csv|tex)"
    r"|figure-((leakage|contexts)-\d|(pareto|epsilon|length|authors|pooled)-(?P<of_figure>.+))\.(svg|pdf)"
)
"""Every name of an export, for results without a record. Releases before 2.0 kept none."""


class _Record(BaseModel):
    """The SHA-256 of each file that the last report wrote beside its page."""

    exports: dict[str, str]
    private_page: str | None

    @classmethod
    def read(cls, results: Path) -> "_Record | None":
        try:
            return cls.model_validate_json((results / _RECORD).read_bytes())
        except (OSError, ValueError):
            return None


def write_report(results: Path, page: str, private_page: str | None, exports: Mapping[str, bytes]) -> None:
    """Write these files, and remove those of an earlier report that this one lacks."""
    for path in _earlier_exports(results):
        if path.name not in exports:
            path.unlink()
    record = _Record(
        exports={name: _sha256(content) for name, content in exports.items()},
        private_page=private_page and _sha256(private_page.encode()),
    )
    write_text(results / _RECORD, record.model_dump_json())
    for name, content in exports.items():
        with atomic(results / EXPORTS / name) as temporary:
            temporary.write_bytes(content)
    if private_page is None:
        (results / PRIVATE_PAGE).unlink(missing_ok=True)
    else:
        write_text(results / PRIVATE_PAGE, private_page)
    write_text(results / REPORT.path, page)


def is_whole(results: Path) -> bool:
    """Whether the report's record is there, and so is the private page that it names, unchanged."""
    record, page = _Record.read(results), results / PRIVATE_PAGE
    return record is not None and record.private_page == (digest(page) if page.is_file() else None)


def _earlier_exports(results: Path) -> list[Path]:
    """One that the user has edited since is the user's."""
    present = [path for path in (results / EXPORTS).glob("*") if path.is_file()]
    if (record := _Record.read(results)) is None:
        return [path for path in present if _is_older_export(results, path)]
    return [path for path in present if path.name in record.exports and record.exports[path.name] == digest(path)]


def _is_older_export(results: Path, path: Path) -> bool:
    """A table was always written in both forms, and a dataset's corpus stays on disk once a study drops it."""
    if not (found := _OLDER_EXPORT.fullmatch(path.name)):
        return False
    needed = [path.with_suffix(".csv"), path.with_suffix(".tex")] if path.name.startswith("table") else []
    if dataset := found["of_table"] or found["of_figure"]:
        needed.append(results / "corpus" / f"{dataset}.parquet")
    return all(other.exists() for other in needed)


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
