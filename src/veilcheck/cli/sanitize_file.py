"""Streams a file through a sanitizer, and says what came of it."""

import logging
import os
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from veilcheck.base.errors import InputError, VeilcheckError, printable
from veilcheck.base.plugins import describe_fault
from veilcheck.base.progress import progress
from veilcheck.cli.sanitize_columns import Columns
from veilcheck.corpus.source import counted
from veilcheck.corpus.values import as_text
from veilcheck.corpus.writers import write_records
from veilcheck.sanitize.guarantee import Guarantee
from veilcheck.sanitize.result import Sanitized, Totals
from veilcheck.sanitize.sanitizer import Sanitizer

_LONGEST_FILE_NAME = 255
_log = logging.getLogger(__name__)


def check_target(target: Path, inputs: Sequence[Path]) -> None:
    for path in (target, *inputs):
        if any(len(os.fsencode(part)) > _LONGEST_FILE_NAME for part in path.parts):
            raise InputError(f"{path} has a name of over {_LONGEST_FILE_NAME} bytes. Choose a shorter one.")
    if target.exists() and not target.is_file():
        raise InputError(f"{target} is a folder or a device. Name a file to write, such as sanitized.csv.")
    for path in inputs:
        if target.resolve().is_relative_to(path.resolve()) or (
            target.exists() and path.exists() and target.samefile(path)
        ):
            raise InputError(
                f"Writing {target} would change {path}, which this command also uses. Choose another name."
            )


def refuse_existing(paths: Sequence[Path]) -> None:
    for path in filter(os.path.lexists, paths):
        raise InputError(f"{path} exists already. Choose another name, or pass --overwrite.")


def rewrite_file(columns: Columns, target: Path, sanitizer: Sanitizer, protected: Sequence[Path]) -> Totals:
    """Write every record, in order, or else nothing. The `protected` files must not have appeared in the meantime."""
    sanitizer._fix_budget_by(columns.tokens, columns.texts, columns.empty_texts)
    totals = Totals()

    def rewritten() -> Iterator[dict[str, Any]]:
        nonlocal totals
        failed = 0
        with progress("Sanitizing", columns.records) as advance:
            for records, cells in columns.batches():
                result = _sanitize(sanitizer, [as_text(cell.value) for cell in cells])
                for cell, text in zip(cells, result.texts, strict=True):
                    cell.holder[cell.key] = text
                totals = totals.adding(result.counts)
                failed += result.failed
                yield from map(columns.without_dropped, records)
                advance(len(records))
        if failed:
            fault = f"{sanitizer.guarantee.mechanism} failed on {failed:,} of {counted(totals.documents, 'text')}"
            if failed == totals.documents - totals.empty:
                raise VeilcheckError(f"{fault}, so nothing was written. Correct the mechanism.")
            _log.warning("%s. Their cells are left empty.", fault)
        refuse_existing(protected)

    write_records(target, rewritten(), columns.parquet_schema())
    _warn(columns, totals, sanitizer.guarantee)
    return totals


def _sanitize(sanitizer: Sanitizer, texts: list[str]) -> Sanitized:
    try:
        return sanitizer.sanitize(texts)
    except InputError as error:
        if not (source := sanitizer._settings.source) or error.__cause__ is None:
            raise
        said = "its message may quote your text, so it is not shown. To read it, call veilcheck.Sanitizer"
        fault = describe_fault(error.__cause__, source, said=said)
        raise InputError(f"{sanitizer.guarantee.mechanism} failed. {fault}") from None


def _warn(columns: Columns, totals: Totals, guarantee: Guarantee) -> None:
    if columns.copied:
        _log.warning(
            "These columns are copied as they are, not sanitized: %s.", printable(columns.listing(columns.copied))
        )
    if guarantee.notion is None and not guarantee.whole_texts:
        return
    if totals.mostly_unchanged:
        remedy = "Lower --epsilon or --max-token-epsilon."
        if guarantee.whole_texts and not guarantee.proved:
            remedy = "Read them before you share the file."
        elif 2 * totals.uncovered > totals.tokens:
            remedy = "Most tokens lie outside this guarantee at any ε. Try cmp, with --coverage all."
        _log.warning(
            "%s of %s came out mostly unchanged. %s",
            f"{totals.mostly_unchanged:,}",
            counted(totals.documents, "text"),
            remedy,
        )
    if totals.largely_unknown:
        _log.warning(
            "The table lacks most words in %s. For another language, name its --vectors.",
            counted(totals.largely_unknown, "text"),
        )


def summary_of(columns: Columns, target: Path, totals: Totals, guarantee: Guarantee) -> str:
    unknown = "" if guarantee.whole_texts else f", {totals.unknown:,} of them unknown to the table"
    summary = (
        f"Wrote {counted(columns.records, 'row')} to {target}: {counted(totals.tokens, 'token')}{unknown}; "
        f"{counted(totals.empty, 'empty text')}."
    )
    several = (
        " Each cell is a document of its own, so a row's losses add up." if totals.documents > columns.records else ""
    )
    return f"{printable(summary)}\n\n{textwrap.fill(f'{guarantee}{several}', 100)}"
