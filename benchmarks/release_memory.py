"""Peak memory of `veilcheck release` on many short documents, with a loopback stand-in as the LLM.

python benchmarks/release_memory.py [--documents 100000]
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

import pandas as pd

from veilcheck.corpus.public import public_texts

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.releases import scrub
from support.standin import StandIn

LIMIT_MB = 2000


def write_corpus(path, count):
    draw, passages = random.Random(0), [text.split() for text in public_texts(4000)]
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            words, start = draw.choice(passages), draw.randrange(35)
            text = " ".join([*words[start : start + 14], str(number)])
            print(json.dumps({"text": text, "author": f"a{number % 20}", "topic": f"t{number % 3}"}), file=file)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--mechanism", default="santext")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, StandIn(reply=scrub) as server:
        folder, server.requests = Path(name), deque(maxlen=1)
        write_corpus(folder / "notes.jsonl", options.documents)
        study = {
            "datasets": {"notes": {"path": "notes.jsonl", "author": "author", "label": "topic"}},
            "llms": {"standin": {"provider": "compatible", "model": "m", "base_url": server.base_url}},
            "reconstructors": {"mend": {"llm": "standin"}},
            "release": {
                "name": "large",
                "dataset": "notes",
                "mechanism": options.mechanism,
                "document_epsilon": 40,
                "max_token_epsilon": 2.5,
                "reconstructors": ["mend"],
                "weights": {"token_recovery": -1},  # The stand-in wins on this, so every row goes through it.
                "columns": ["topic"],
            },
        }
        (folder / "study.yaml").write_text(json.dumps(study))
        started = time.monotonic()
        command = [sys.executable, "-m", "veilcheck", "release", folder / "study.yaml", "--allow-leaks"]
        subprocess.run(command, check=True)
        data = pd.read_parquet(folder / "releases" / "large" / "bundle" / "data.parquet")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"{len(data):,} rows in the bundle, {data['text'].str.startswith('something').sum():,} from the LLM")
    print(f"{time.monotonic() - started:.0f} s, of which {usage.ru_utime + usage.ru_stime:.0f} s CPU")
    print(f"Peak memory {peak:,.0f} MB, {peak / LIMIT_MB:.0%} of {LIMIT_MB:,} MB")


if __name__ == "__main__":
    main()
