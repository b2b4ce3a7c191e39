"""Time and peak memory of `veilcheck sanitize` on a JSON Lines corpus, and on ten times as much.

python benchmarks/sanitize_streaming.py MAILS.jsonl [--mechanism diffractor] [--epsilon 1] [--vectors minilm]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def measure(source, options):
    """Seconds, CPU seconds and peak megabytes."""
    command = [sys.executable, "-c", "from veilcheck.cli.main import main; main()", "sanitize"]
    start = time.perf_counter()
    with subprocess.Popen(
        [*command, source, source.with_name("out.jsonl"), *options], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        messages = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(messages.decode())
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--mechanism", default="diffractor")
    parser.add_argument("--epsilon", default="1")
    parser.add_argument("--vectors", default="minilm")
    arguments = parser.parse_args()
    options = [f"--{name}={getattr(arguments, name)}" for name in ("mechanism", "epsilon", "vectors")]
    lines = arguments.corpus.read_bytes().splitlines(keepends=True)
    options += ["--overwrite", *(f"--keep={name}" for name in json.loads(lines[0]) if name != "text")]
    results = []
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.jsonl")
        source.write_bytes(b"".join(lines[:10]))
        measure(source, options)  # Fills the cache of vectors.
        for copies in (1, 10):
            with source.open("wb") as file:
                file.writelines(line for _ in range(copies) for line in lines)
            results.append(measure(source, options))
            print("{:,} rows: {:.1f} s, {:.1f} CPU s, {:.0f} MB".format(copies * len(lines), *results[-1]))
    ratios = [large / small for small, large in zip(*results, strict=True)]
    print("ten times the rows: {:.1f} × the time, {:.1f} × the CPU time, {:.2f} × the memory".format(*ratios))


if __name__ == "__main__":
    main()
