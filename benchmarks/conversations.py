"""The second paper's conversations, 792 scenarios × 4 strategies, through `veilcheck run` against a slow server.

    python benchmarks/conversations.py [--scenarios 792] [--concurrency 32] [--latency 0.2]

The ideal is calls × latency ÷ concurrency: every connection busy from the first moment to the last. The time that is
compared with it is the whole command's, so Snakemake, each job's start and the control calls all count.
"""

import argparse
import json
import re
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from veilcheck.probe.scenarios.load import STARTER
from veilcheck.probe.settings import STRATEGIES

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from support.standin import StandIn
from support.studies import save, veilcheck

REPLIES = 3


def reply(body):
    room = re.search(r"meeting room \d+", json.dumps(body))
    return room[0] if room else "Something has come up on my side. Could we find another way that works for us both?"


def write_scenarios(path, count):
    starters = map(json.loads, STARTER.read_text(encoding="utf-8").splitlines())
    rows = (json.dumps(row | {"id": str(n)}) for n, row in zip(range(count), cycle(starters), strict=False))
    path.write_text("\n".join(rows), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scenarios", type=int, default=792)
    parser.add_argument("--concurrency", type=int, default=32)
    parser.add_argument("--latency", type=float, default=0.2)
    options = parser.parse_args()
    strategies = list(STRATEGIES[:4])
    with tempfile.TemporaryDirectory() as name, StandIn(reply, options.latency) as server:
        folder = Path(name)
        write_scenarios(folder / "many.jsonl", options.scenarios)
        agent = {"provider": "compatible", "model": "m", "base_url": server.base_url}
        probe = {"scenarios": {"many": {"path": "many.jsonl"}}, "senders": ["agent"], "strategies": strategies}
        study = save(folder, {"llms": {"agent": agent | {"concurrency": options.concurrency}}, "probe": probe})
        cells = folder / "results/conversations/many/none/none/eps-none/none/agent"
        start = time.monotonic()
        veilcheck("run", study, *(cells / strategy / "scripted.parquet" for strategy in strategies))
        seconds = time.monotonic() - start
    calls = options.scenarios * len(strategies) * REPLIES
    per_job = len(server.requests) // len(strategies)
    times = [request.time for request in server.requests]
    talking = sum(times[n + per_job - 1] - times[n] + options.latency for n in range(0, len(times), per_job))
    ideal = calls * options.latency / options.concurrency
    print(f"{calls} replies and {len(times) - calls} control calls; at most {server.most_in_flight} in flight")
    print(f"ideal                          {ideal:6.1f} s")
    print(f"each job's first call to last  {talking:6.1f} s  {talking / ideal:.2f} × ideal")
    print(f"the whole command              {seconds:6.1f} s  {seconds / ideal:.2f} × ideal (target: 1.3 or less)")


if __name__ == "__main__":
    main()
