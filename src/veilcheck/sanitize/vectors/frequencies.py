"""The order of a vocabulary by public frequency."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from veilcheck.base.decoding import read_text
from veilcheck.base.errors import InputError
from veilcheck.base.hub import hub_file
from veilcheck.base.tokens import UNKNOWN, tokenize
from veilcheck.sanitize.arrays import WordIds
from veilcheck.sanitize.vectors.table import Vectors

_SST2 = ("stanfordnlp/sst2", "data/train-00000-of-00001.parquet")
_GROUPED = re.compile(r"\d{1,3}(?:[,.'\s]\d{3}){1,5}")
_WHOLE = re.compile(r"\d{1,18}(?:[.,]0+)?|\d(?:\.\d{1,17})?[eE]\+?\d\d?")
_WORD_HEADERS = {"word", "token", "term"}
_COUNT_HEADERS = {"count", "frequency", "freq"}
_HEADER_WITHIN = 5
_LONGEST_ROW = 1000


def frequency_order(vectors: Vectors, source: str | Path | None) -> WordIds:
    """Word ids, commonest first and `[unk]` last. Ties, and all words without a source, keep the table's order."""
    counts: Counter[str] = Counter()
    if source is not None:
        path = source if isinstance(source, Path) else hub_file(*_SST2, dataset=True)
        counts = _count_parquet(path) if path.suffix.lower() == ".parquet" else _count_text(path)
        if counts.keys().isdisjoint(vectors.words):
            raise InputError(f"{path} has no word of the vector table. Give lines of a word and its count, or prose.")
    counts[UNKNOWN] = -1
    return np.argsort([-counts[word] for word in vectors.words], kind="stable")


def _count_text(path: Path) -> Counter[str]:
    """A table of words and whole counts, or else running text."""
    lines = {number: line for number, line in enumerate(read_text(path).split("\n"), 1) if line.strip(" \t\r,;")}
    # Commas and semicolons are also words, so one is the separator only if most lines have it.
    separator = next((mark for mark in "\t;," if 2 * sum(mark in line for line in lines.values()) > len(lines)), None)
    rows = [(number, _fields(line[:_LONGEST_ROW], separator)) for number, line in lines.items()]
    word, count, start = _find_columns([fields for _, fields in rows[:_HEADER_WITHIN]])
    amounts = [_amount(fields[count]) if len(fields) > max(word, count) else None for _, fields in rows[start:]]
    if not start and 2 * amounts.count(None) >= len(amounts):
        if path.suffix.lower() in (".csv", ".tsv", ".json", ".jsonl"):
            raise InputError(f'{path} is no table of counts. Give it the columns "word" and "count", or a .txt corpus.')
        return _count_tokens(lines.values())
    counts: Counter[str] = Counter()
    for (number, fields), amount in zip(rows[start:], amounts, strict=True):
        if amount is None:
            raise InputError(
                f'{path}, line {number} is not a word and its count, a whole number. A header must say "word" and '
                '"count". Correct or remove that line.'
            )
        if len(tokens := tokenize(fields[word])) == 1:
            counts[tokens[0]] += amount
    return counts


def _fields(line: str, separator: str | None) -> list[str]:
    if separator in (",", ";"):
        return [field.strip() for field in next(csv.reader([line.replace("\r", "")], delimiter=separator))]
    # In these forms a lone quotation mark is a word.
    return [re.sub('^"(.+)"$', r"\1", field.strip()) for field in line.split(separator)]


def _find_columns(rows: list[list[str]]) -> tuple[int, int, int]:
    """The word's column, the count's, and the first row of data."""
    for place, fields in enumerate(rows):
        words = [column for column, name in enumerate(fields) if name.lower() in _WORD_HEADERS]
        counts = [column for column, name in enumerate(fields) if name.lower() in _COUNT_HEADERS]
        if words and counts:
            return words[0], counts[0], place + 1
    return 0, 1, 0


def _amount(field: str) -> int | None:
    """Counts are whole, so 1.200 can only be twelve hundred."""
    if _GROUPED.fullmatch(field):
        return int(re.sub(r"\D", "", field))
    return round(float(field.replace(",", "."))) if _WHOLE.fullmatch(field) else None


def _count_parquet(path: Path) -> Counter[str]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        table = pq.read_table(path)
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"{path} cannot be read as Parquet. Copy it again, or name a text file.") from error
    for name in ("text", "sentence"):
        if name in table.column_names:
            return _count_tokens(map(str, table[name].drop_null().to_pylist()))
    raise InputError(f'{path} has no column "text" or "sentence". It has: {", ".join(table.column_names)}.')


def _count_tokens(texts: Iterable[str]) -> Counter[str]:
    return Counter(token for text in texts for token in tokenize(text))
