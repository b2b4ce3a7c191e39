"""Catches a fixed seed, which leaves every frequency right: two new processes must draw different noise."""

import json
import subprocess
import sys
from collections.abc import Mapping
from typing import Any

from veilcheck.base.errors import VeilcheckError
from veilcheck.sanitize.audit.trial import WORDS, Finding, small_tables
from veilcheck.sanitize.sanitizer import Sanitizer

TABLE = "plane"
_TOKENS = 2000


def check_replay(mechanism: str, options: Mapping[str, Any], epsilon: float) -> Finding:
    request = json.dumps([mechanism, options, epsilon], default=str)
    outputs = []
    for _ in range(2):
        # -P keeps the user's folder, which may hold a random.py, from shadowing the standard library.
        run = subprocess.run([sys.executable, "-P", "-m", __name__], input=request, capture_output=True, text=True)
        if run.returncode:
            reason = (run.stderr.strip().splitlines() or ["it was killed"])[-1]
            raise VeilcheckError(f"The audit could not run {mechanism} in a new process: {reason}")
        outputs += json.loads(run.stdout.splitlines()[-1])
    noisy = [tuple(tokens) for tokens in outputs if len(set(tokens)) > 1]
    if len(set(noisy)) < len(noisy):
        detail = "runs with no seed drew the same noise, so anyone can undo it. Draw from `streams` alone."
        return Finding("replay", True, detail)
    return Finding("replay", False, "two processes with no seed, and two documents in each, shared no noise.")


def _answer() -> None:
    mechanism, options, epsilon = json.load(sys.stdin)
    sanitizer = Sanitizer(mechanism, epsilon, budget="unbounded", vectors=small_tables()[TABLE], **options)
    print("\n" + json.dumps([sanitizer.sanitize([f"{WORDS[0]} " * _TOKENS]).tokens[0] for _ in range(2)]))


if __name__ == "__main__":
    _answer()
