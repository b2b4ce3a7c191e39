"""The hash of each input. Whoever guesses a file can check the guess against it, so a private set's are private."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from veilcheck.base.digests import digest
from veilcheck.report.results import ResultFile, ResultFiles
from veilcheck.report.tables.model import Column, Table, text_line

_SHA256 = re.compile(r"[0-9a-f]{64}")
_OWNERS = ("dataset", "scenarios", "mechanism", "reconstructor")
_NAMED, _MADE = "Files that the study names", "Results"

_Hash = tuple[str, str, str]
"""A group, a file's name, and its SHA-256."""


def hash_tables(results: ResultFiles) -> tuple[Table, Table]:
    """The hashes that can be sent on, and those of all that a private result rests on."""
    # A list of terms is the user's own, even beside a public corpus.
    private = [
        file for file in results.files if not results.is_public(file) or file.setting("dataset", "sensitive_terms")
    ]
    withheld = {sha256 for *_, sha256 in _hashes(results, private)}
    summaries = [(_MADE, f"{path.parent.name}/{path.name}", digest(path)) for path in results.summaries]
    if private:
        withheld |= {sha256 for *_, sha256 in summaries}
    every = [*sorted(set(_hashes(results, results.files))), *summaries]
    return (
        _table(each for each in every if each[2] not in withheld),
        _table((each for each in every if each[2] in withheld), private=True),
    )


def _table(hashes: Iterable[_Hash], *, private: bool = False) -> Table:
    lines = [text_line(name, sha256, group=group) for group, name, sha256 in hashes]
    caption = "Equal hashes mean equal content."
    return Table("hashes", "Input hashes", caption, "File", [Column("SHA-256")], lines, folded=True, private=private)


def _hashes(results: ResultFiles, files: Iterable[ResultFile]) -> Iterator[_Hash]:
    inputs = {file.path for file in (*results.corpora, *results.scenarios)}
    for file in files:
        for section, settings in file.metadata.get("settings", {}).items():
            owner = f"{file.key[section]}: " if section in _OWNERS and section in file.key else ""
            yield from ((_NAMED, owner + name, sha256) for name, sha256 in _digests(section, settings))
        if file.path in inputs:
            yield _MADE, f"{file.path.parent.name}/{file.path.name}", digest(file.path)


def _digests(name: str, settings: Any) -> Iterator[tuple[str, str]]:
    """A result's settings hold the hash of each file in place of its path."""
    if isinstance(settings, dict):
        for key, inner in settings.items():
            yield from _digests(f"{name}.{key}", inner)
    elif isinstance(settings, list):
        for inner in settings:
            yield from _digests(name, inner)
    elif isinstance(settings, str) and _SHA256.fullmatch(settings):
        yield name, settings
