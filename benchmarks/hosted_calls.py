"""Throughput against a slow server, and a job's start beside a journal of a million answers.

    python benchmarks/hosted_calls.py

The server is the tests' stand-in, on loopback, in a process of its own.
"""

import argparse
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from veilcheck.corpus.public import public_texts
from veilcheck.llm.client import open_llm
from veilcheck.llm.interface import Message, Request
from veilcheck.llm.settings import LlmSettings
from veilcheck.llm.usage import spent

LATENCY, CONCURRENCY, CELLS = 0.2, 32, 250
LIMITED = {"price": {"input": 0.15, "output": 0.60}, "max_cost": 10_000}
ONE_CALL = """
import pathlib, sys
from veilcheck.llm.client import open_llm
from veilcheck.llm.interface import Message, Request
from veilcheck.llm.settings import LlmSettings

settings = LlmSettings.model_validate_json(sys.argv[1])
with open_llm("llm", settings, journal=pathlib.Path(sys.argv[2]), scope=sys.argv[3], seed=0) as llm:
    llm.complete([Request((Message("user", "Hello."),), 10)])
"""


def _serve(pipe, latency):
    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
    from support.standin import StandIn

    with StandIn(reply=lambda body: body["messages"][-1]["content"], latency=latency) as server:
        pipe.send(server.base_url)
        pipe.recv()


@contextmanager
def standin(latency):
    """Yield a function that makes any hosted provider's settings for the stand-in."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_serve, args=(theirs, latency), daemon=True)
    process.start()
    url = ours.recv()
    for vendor in ("OPENAI", "TOGETHER"):
        os.environ |= {f"{vendor}_BASE_URL": url, f"{vendor}_API_KEY": "unused"}

    def settings(provider, **more):
        address = {"base_url": url} if provider == "compatible" else {}
        return LlmSettings(provider=provider, model="m", concurrency=CONCURRENCY, **address, **more)

    try:
        yield settings
    finally:
        ours.send("stop")
        process.join()


def requests(count):
    """Shaped like reconstruction's: an instruction, three pairs of examples, and a passage."""
    texts = public_texts(8)
    roles = ["system", *["user", "assistant"] * 3, "user"]
    return [Request(tuple(map(Message, roles, texts)), 200, 0, item=str(item)) for item in range(count)]


def job(settings, journal, scope, batch):
    start = time.perf_counter()
    with open_llm("llm", settings, journal=journal, scope=scope, seed=0) as llm:
        llm.complete(batch)
    return time.perf_counter() - start


def throughput(folder, calls):
    batch = requests(calls)
    with standin(LATENCY) as settings:
        for provider in ("openai", "together", "compatible"):
            limited = settings(provider, **LIMITED)
            job(limited, folder / provider, "imports", batch[:1])
            cpu = time.process_time()
            rate = calls / job(limited, folder / provider, "reconstruct", batch)
            print(
                f"{provider:<10} {rate:5.1f} calls/s, {rate / (CONCURRENCY / LATENCY):.0%} of the ideal, trial call "
                f"included; {(time.process_time() - cpu) / calls * 1000:.1f} ms of CPU a call"
            )


def start_up(folder, answers):
    with standin(0) as settings:
        job(settings("compatible"), folder / "seed", "cell", requests(answers // CELLS))
        [cell] = (folder / "seed").rglob("*.jsonl")
        for number in range(CELLS):
            copy = folder / "full" / "llm" / "reconstruct" / f"mechanism-{number // 10}" / f"eps-{number % 10}"
            copy.mkdir(parents=True)
            shutil.copy(cell, copy)
        start = time.perf_counter()
        spent(folder / "full", "llm", settings("compatible"))
        print(f"Tallying {answers:,} answers from nothing, as is done once: {time.perf_counter() - start:.1f} s")
        for name, limits in (("no max_cost", {}), ("max_cost", LIMITED)):
            seconds = {"empty": [], "full": []}
            for turn in range(5):
                for journal, taken in seconds.items():
                    llm = settings("compatible", **limits).model_dump_json()
                    start = time.perf_counter()
                    subprocess.run(
                        [sys.executable, "-c", ONE_CALL, llm, folder / journal, f"{name}/{turn}"], check=True
                    )
                    taken.append(time.perf_counter() - start)
            empty, full = (min(taken) for taken in seconds.values())
            print(
                f"A new process that makes one call, with {name}: {empty:.2f} s beside no answers, {full:.2f} s beside "
                f"{answers:,} in {CELLS} other cells, {full / empty:.2f} times as long"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=1921)
    parser.add_argument("--answers", type=int, default=1_000_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        throughput(Path(folder), arguments.calls)
        start_up(Path(folder), arguments.answers)


if __name__ == "__main__":
    main()
