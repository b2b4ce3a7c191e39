"""How reading and splitting a corpus grows with its size, in each format, beside pandas' own reader.

python benchmarks/reading.py MAIL.jsonl --author author
"""

import argparse
import tempfile
import time
from functools import partial
from pathlib import Path

import pandas as pd

from veilcheck.corpus.load import load_corpus, read_documents
from veilcheck.corpus.settings import DatasetSettings
from veilcheck.corpus.writers import write_records

PEERS = {
    "csv": pd.read_csv,
    "jsonl": partial(pd.read_json, lines=True),
    "json": pd.read_json,
    "parquet": pd.read_parquet,
}


def cpu_seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--text", default="text")
    parser.add_argument("--author", default="author")
    options = parser.parse_args()

    documents = read_documents("corpus", DatasetSettings(path=options.corpus, text=options.text, author=options.author))
    rows = list(documents[["author", "text"]].itertuples(index=False))
    print(f"{len(rows):,} documents. CPU seconds to read, check and split them; pandas only reads.")
    print(f"{'format':10}{'x1':>8}{'x10':>8}{'growth':>8}{'pandas x10':>12}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, peer in PEERS.items():
            path, seconds = Path(folder) / f"corpus.{suffix}", []
            for size in (1, 10):
                copies = ({"author": author, "text": f"{text} {copy}"} for copy in range(size) for author, text in rows)
                write_records(path, copies)
                settings = DatasetSettings(path=path, author="author")
                runs = 20 // size  # The same work at each size, so that noise weighs alike.
                seconds.append(sum(cpu_seconds(load_corpus, "corpus", settings) for _ in range(runs)) / runs)
            (once, tenfold), theirs = seconds, cpu_seconds(peer, path)
            print(f"{suffix:10}{once:8.2f}{tenfold:8.2f}{tenfold / once:8.1f}{theirs:12.2f}{tenfold / theirs:8.1f}")


if __name__ == "__main__":
    main()
