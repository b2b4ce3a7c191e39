"""Parquet files."""

from collections.abc import Iterator
from typing import IO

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
