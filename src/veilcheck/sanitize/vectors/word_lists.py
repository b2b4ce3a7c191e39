"""Files of words: a list to exclude, or a table of counts."""

import logging
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from veilcheck.base.decoding import read_lines
from veilcheck.base.errors import InputError
from veilcheck.base.tokens import tokenize
from veilcheck.corpus.code_pages import check_code_pages
from veilcheck.corpus.records import read_records
from veilcheck.corpus.source import counted, file_suffix, fold
from veilcheck.corpus.values import as_text
from veilcheck.corpus.word_list import read_word_list

WORD_HEADERS = ("word", "words", "token", "term")
TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".yaml", ".yml", ".xlsx", ".parquet")
_log = logging.getLogger(__name__)


def read_word_file(path: Path) -> list[tuple[str, list[str]]]:
    """The place and the cells of each row, the first too: such files often have no header. A line is one cell."""
    if file_suffix(path) not in TABLE_SUFFIXES:
        return [(f"line {number}", [line.strip()]) for number, line in enumerate(read_lines(path), 1) if line.strip()]
    records = list(read_records(path, notes=[]))
    if not records:
        raise InputError(f'{path} has no rows. Give it the header "word" and a row for each, or name a .txt file.')
    names = list(records[0].values)
    rows = [(place, [as_text(values.get(name)).strip() for name in names]) for place, values in records]
    return [("the first row", names), *rows]


def column_named(cells: Sequence[str], names: Collection[str]) -> int | None:
    return next((column for column, cell in enumerate(cells) if fold(cell) in names), None)


def excluded_words(exclude: Path | Sequence[str], vocabulary: Iterable[str] = ()) -> set[str]:
    """The `vocabulary` that they are to be taken from shows whether a file was read in the wrong code page."""
    if isinstance(exclude, Path):
        listed: Sequence[str] = read_word_list(exclude, is_whole=lambda entry: len(tokenize(entry)) == 1)
        check_code_pages((str(exclude), listed), ("the vocabulary", vocabulary))
    else:
        listed = exclude
    entries = [tokenize(entry) for entry in listed]
    words = {tokens[0] for tokens in entries if len(tokens) == 1}
    if phrases := sum(len(tokens) > 1 for tokens in entries):
        if isinstance(exclude, Path) and not words:
            raise InputError(f"{exclude} names no single word, so nothing would be excluded. Write one word a line.")
        _log.warning("Only single words can be excluded, so the list's %s had no effect.", counted(phrases, "phrase"))
    elif isinstance(exclude, Path) and not words:
        _log.warning("%s holds no words, so nothing is excluded.", exclude)
    return words
