"""`dp_mlm` against the dpmlm package, on roberta-base and the same mails.

    python benchmarks/dp_mlm_speed.py MAILS.jsonl --peer PYTHON

PYTHON is an interpreter that has dpmlm 1.3 and its NLTK data. Times are CPU seconds on one thread, text in to text out,
without start-up. The peer copies punctuation, and by default stop words too; we redraw every token.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

EPSILON = 100


def timed(rewrite, texts):
    rewrite("A few words to warm up.")
    start = time.process_time()
    for text in texts:
        rewrite(text)
    return time.process_time() - start


def as_the_peer():
    from dpmlm import DPMLM

    peer, texts = DPMLM(), json.load(sys.stdin)
    ways = {
        "dpmlm, stop words copied": lambda text: peer.dpmlm_rewrite_batch(text, EPSILON),
        "dpmlm, stop words redrawn": lambda text: peer.dpmlm_rewrite_batch(text, EPSILON, STOP=True),
    }
    print(json.dumps({name: timed(rewrite, texts) for name, rewrite in ways.items()}))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mails", type=Path)
    parser.add_argument("--peer", required=True)
    parser.add_argument("--texts", type=int, default=3, help="mails of median length")
    arguments = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    from veilcheck import Sanitizer
    from veilcheck.base.tokens import tokenize

    mails = [json.loads(line)["text"] for line in arguments.mails.read_text("utf-8").split("\n") if line]
    texts = sorted(mails, key=lambda text: len(tokenize(text)))[len(mails) // 2 :][: arguments.texts]
    print(f"{len(texts)} mails of {len(tokenize(texts[0]))} tokens")
    command = [arguments.peer, __file__, "--as-the-peer"]
    run = subprocess.run(command, input=json.dumps(texts), stdout=subprocess.PIPE, text=True, check=True)
    theirs = json.loads(run.stdout.splitlines()[-1])
    print(*(f"{name}: {seconds:.1f} s" for name, seconds in theirs.items()), sep="\n")
    for name, options in {"the default window": {}, "the whole mail as its window": {"window": 120}}.items():
        sanitizer = Sanitizer("dp_mlm", EPSILON, budget="unbounded", **options)
        seconds = timed(lambda text, sanitizer=sanitizer: sanitizer.sanitize([text]), texts)
        ratios = " and ".join(f"{each / seconds:.1f}" for each in theirs.values())
        print(f"dp_mlm, {name}: {seconds:.1f} s, or {ratios} times as fast")


if __name__ == "__main__":
    as_the_peer() if sys.argv[1:] == ["--as-the-peer"] else main()
