"""From a `vectors` setting to a table."""

import logging
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from veilcheck.base.array_cache import Arrays, cached
from veilcheck.base.digests import file_hash
from veilcheck.base.errors import InputError, suggest
from veilcheck.base.hub import hub_file, model_folder
from veilcheck.base.tokens import UNKNOWN, tokenize
from veilcheck.sanitize.arrays import Matrix
from veilcheck.sanitize.settings import MAX_WORDS, VectorSettings
from veilcheck.sanitize.vectors.encoder import read_encoder
from veilcheck.sanitize.vectors.files import read_rows
from veilcheck.sanitize.vectors.frequencies import reference_words
from veilcheck.sanitize.vectors.table import Vectors
from veilcheck.sanitize.vectors.word_lists import excluded_words

_MINILM = "sentence-transformers/all-MiniLM-L12-v2"
_GLOVE = ("stanfordnlp/glove", "glove.840B.300d.zip")
_GLOVE_WORDS = 34_000
_MAX_VALUES = 250_000_000
_READER = 2
"""Raising it drops the cached tables of users' files, for when a file reads differently."""
_SHARE_MORE_WORDS = "Name a vocabulary that shares more words with it."
_log = logging.getLogger(__name__)


def load_vectors(settings: VectorSettings) -> Vectors:
    """The table, without `[unk]`. Its words are exactly those of the source that can be a token."""
    wanted = None if settings.vocabulary is None else reference_words(settings.vocabulary)
    table = _load_source(settings.source, settings.size, wanted)
    unwanted = excluded_words(settings.exclude, table.words)
    usable = [place for place, word in enumerate(table.words) if wanted is None or word in wanted]
    kept = [place for place in usable[: settings.size] if table.words[place] not in unwanted]
    if len(kept) < 2:
        remedy = "Exclude fewer, or raise the size." if wanted is None else _SHARE_MORE_WORDS
        raise InputError(f"Fewer than two words of {settings.source} are left. {remedy}")
    return table if len(kept) == len(table) else table.subset(np.array(kept))


def _load_source(source: str | Path, size: int | None, wanted: frozenset[str] | None) -> Vectors:
    """A file is filtered as it is read, since a wanted word may lie far beyond its first `size`."""
    filtered = [] if wanted is None else [sorted(wanted)]
    if source == "glove-840b":
        path, size = hub_file(*_GLOVE), size or _GLOVE_WORDS
        # The hub names a stored file by its hash, which saves reading 2 GB.
        return _parse_once([path.resolve().name, size, *filtered], lambda: _read_file(path, size, wanted))
    if isinstance(source, Path) and not source.is_dir():
        if not source.is_file():
            raise InputError(f"There is no vector file {source}. Name a GloVe or word2vec file, or minilm.")
        return _parse_once([_READER, file_hash(source), size, *filtered], lambda: _read_file(source, size, wanted))
    if isinstance(source, str) and source != "minilm" and source.lower().startswith(("glove", "minilm")):
        raise InputError(f'There are no vectors "{source}". {suggest(source, ["minilm", "glove-840b"])}')
    folder = model_folder(_MINILM if source == "minilm" else source)
    # A hub snapshot's folder is named by its commit.
    return _parse_once(file_hash(folder) if isinstance(source, Path) else folder.name, lambda: read_encoder(folder))


def _parse_once(key: object, parse: Callable[[], Vectors]) -> Vectors:
    def compute() -> Arrays:
        table = parse()
        return np.frombuffer("\n".join(table.words).encode(), np.uint8), table.matrix

    words, matrix = cached("vectors/table", key, compute)
    return Vectors(words.tobytes().decode().split("\n"), matrix)


def _read_file(path: Path, size: int | None, wanted: frozenset[str] | None) -> Vectors:
    rows: dict[str, Matrix] = {}
    seen = 0
    with closing(read_rows(path)) as entries:
        for word, vector in entries:
            if wanted is not None and word not in wanted:
                continue
            seen += 1
            # Any other word could never be looked up, and as an output it would not read back as one token.
            if word not in rows and word != UNKNOWN and tokenize(word) == [word]:
                rows[word] = vector
            if len(rows) > MAX_WORDS or len(rows) * len(vector) > _MAX_VALUES:
                raise InputError(
                    f"{path} has more than {MAX_WORDS:,} words or {_MAX_VALUES:,} numbers. "
                    "Set vectors.size, such as to 50000, to keep its first words."
                )
            if len(rows) == size:
                break
    if len(rows) < 2 and wanted is not None:
        raise InputError(f"{path} has {len(rows)} of the vocabulary's {len(wanted):,} words. {_SHARE_MORE_WORDS}")
    if len(rows) < 2:
        raise InputError(f"{path} has {len(rows)} usable words among {seen}. It needs two lower-case single tokens.")
    if len(rows) < seen / 2 and size is None:
        _log.warning("%s: only %d of %d words are lower-case single tokens, and can be used.", path, len(rows), seen)
    matrix = np.array(list(rows.values()))
    if (matrix == matrix[0]).all():
        raise InputError(f"Every word of {path} has the same vector. Name a trained table.")
    return Vectors(list(rows), matrix)
