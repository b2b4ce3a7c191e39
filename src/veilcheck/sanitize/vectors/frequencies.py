"""The order of a vocabulary by public frequency."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from veilcheck.decoding import read_text
from veilcheck.errors import InputError
from veilcheck.hub import hub_file
from veilcheck.sanitize.arrays import WordIds
from veilcheck.sanitize.vectors.table import Vectors
from veilcheck.tokens import UNKNOWN, tokenize

_SST2 = ("stanfordnlp/sst2", "data/train-00000-of-00001.parquet")
_COUNT = re.compile(r'\s*("(?:[^"]|"")+"|\S+?)(?:\s*[,;]\s*|\s+)"?([0-9]{1,18}(?:\.[0-9]+)?)"?[\s,;]*')
_TITLE_LINES = 3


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
    """A file of `word count` lines, perhaps under a header, or else running text."""
    lines = [(number, line) for number, line in enumerate(read_text(path).split("\n"), 1) if line.strip(" \t\r,;")]
    entries = [_COUNT.fullmatch(line) if len(line) < 200 else None for _, line in lines]
    if sum(map(bool, entries)) <= len(lines) / 2:
        if path.suffix.lower() in (".csv", ".tsv", ".json", ".jsonl"):
            raise InputError(f"{path} is no table of words and counts. Give two such columns, or a corpus as .txt.")
        return _count_tokens(line for _, line in lines)
    counts: Counter[str] = Counter()
    for place, ((number, _), entry) in enumerate(zip(lines, entries, strict=True)):
        if entry:
            quoted = len(entry[1]) > 2 and entry[1][0] == entry[1][-1] == '"'
            if len(tokens := tokenize(entry[1][1:-1].replace('""', '"') if quoted else entry[1])) == 1:
                counts[tokens[0]] += float(entry[2])  # type: ignore[assignment]
        elif (counts or place >= _TITLE_LINES) and not re.search(r"\S\s+\S.*[\t,;][0-9]+\s*$", lines[place][1][:200]):
            raise InputError(f"{path}, line {number} is not a word and its count. Correct or remove that line.")
    return counts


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
