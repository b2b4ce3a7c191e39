"""Parquet files."""

from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from veilcheck.base.decoding import open_bytes
from veilcheck.base.errors import InputError
from veilcheck.corpus.source import Record, Source


def read_parquet(source: Source, file: IO[bytes]) -> Iterator[Record]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        batches = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False).iter_batches(1024, use_threads=False)
        for number, values in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
            yield Record(f"row {number}", values)
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{source.path} is a damaged or incomplete Parquet file. Copy or export it again.") from error


def parquet_schema(path: Path, rewritten: Container[str]) -> Any:
    """A Parquet file's schema, with text in the columns that are `rewritten`. Any other file has none."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def retyped(fields: Iterable[Any], prefix: str) -> Iterator[Any]:
        for field in fields:
            if pa.types.is_struct(field.type):
                yield field.with_type(pa.struct(retyped(field.type, f"{prefix}{field.name}.")))
            elif prefix + field.name in rewritten and field.type != pa.large_string():
                yield field.with_type(pa.string())
            else:
                yield field

    if path.is_dir():
        return None
    with open_bytes(path) as file:
        return pa.schema(retyped(pq.read_schema(file), "")) if file.read(4) == b"PAR1" else None
