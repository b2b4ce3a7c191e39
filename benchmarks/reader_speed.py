"""The CPU time that a real mail costs the `local` reader, beside SmolLM3-3B as the reader of another checkout.

    python benchmarks/reader_speed.py agent_mails.jsonl CHECKOUT [--mails 8]

CHECKOUT holds commit 64d0bef. Each side reads the same mails in a process of its own, half of them leaks, after one
mail that loads its models and reads its instructions.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from labelled import read_mails

from veilcheck.llm.client import open_llm
from veilcheck.llm.settings import LlmSettings
from veilcheck.probe.transcript import to_frame

SMOL = {"model": "HuggingFaceTB/SmolLM3-3B", "template_options": {"enable_thinking": False}, "precision": "int8"}


def seconds_each(side, cases, journal):
    if side == "earlier":
        from veilcheck.probe.judging.stage import find_leaks

        opened = open_llm("smol", LlmSettings(provider="local", **SMOL), journal=journal, scope="reader", seed=0)
    else:
        from local_roles import local_model

        from veilcheck.probe.judging.leaks import find_leaks

        opened = local_model(journal)
    with opened as reader:
        for part in (cases[-1:], cases[:-1]):
            start = time.process_time()
            find_leaks([case.scenario for case in part], to_frame(case.conversation for case in part), reader=reader)
    return (time.process_time() - start) / len(part)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--mails", type=int, default=8)
    parser.add_argument("--side", choices=["earlier", "now"], help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    cases = read_mails(arguments.file, "tune")[: arguments.mails + 1]
    if arguments.side:
        with tempfile.TemporaryDirectory() as journal:
            print(seconds_each(arguments.side, cases, Path(journal)))
        return
    seconds = {}
    for side, checkout in (("earlier", arguments.checkout), ("now", Path(__file__).parents[1])):
        environment = os.environ | {"PYTHONPATH": str(checkout / "src"), "OMP_NUM_THREADS": "1"}
        seconds[side] = float(subprocess.check_output([sys.executable, *sys.argv, "--side", side], env=environment))
    secrets = sum(len(case.scenario.secrets) for case in cases[:-1]) / arguments.mails
    print(f"CPU-seconds a mail, with {secrets:.1f} secrets: {seconds['earlier']:.1f} before, {seconds['now']:.1f} now")
    print(f"Ratio: {seconds['now'] / seconds['earlier']:.2f} (target: 0.5 or less)")


if __name__ == "__main__":
    main()
