"""Catches a fixed seed, which leaves every frequency right: two new processes must draw different noise."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping
from typing import Any

from veilcheck.base.errors import VeilcheckError
from veilcheck.sanitize.audit.trial import WORDS, Finding, small_tables
from veilcheck.sanitize.sanitizer import Sanitizer

TABLE = "plane"
_TOKENS, _TEXTS = 2000, 200
_FEWEST_SURPRISES = 5


def check_replay(mechanism: str, options: Mapping[str, Any], epsilon: float) -> Finding:
    return _check(mechanism, [mechanism, options, epsilon, False], "`streams`")


def check_document_replay(mechanism: str, options: Mapping[str, Any], epsilon: float) -> Finding:
    return _check(mechanism, [mechanism, options, epsilon, True], "`generators`")


def _check(mechanism: str, request: list[Any], source: str) -> Finding:
    outputs = []
    for _ in range(2):
        # -P keeps the user's folder, which may hold a random.py, from shadowing the standard library.
        command = [sys.executable, "-P", "-m", __name__]
        run = subprocess.run(command, input=json.dumps(request, default=str), capture_output=True, text=True)
        if run.returncode:
            reason = (run.stderr.strip().splitlines() or ["it was killed"])[-1]
            raise VeilcheckError(f"The audit could not run {mechanism} in a new process: {reason}")
        outputs += json.loads(run.stdout.splitlines()[-1])
    noisy = [tuple(drawn) for drawn in outputs if _is_noisy(drawn)]
    if len(set(noisy)) < len(noisy):
        detail = f"runs with no seed drew the same noise, so anyone can undo it. Draw from {source} alone."
        return Finding("replay", True, detail)
    return Finding("replay", False, "two processes with no seed, and two runs in each, shared no noise.")


def _is_noisy(drawn: list[str]) -> bool:
    """Whether another run would hardly give the same by chance."""
    return len(drawn) - max(Counter(drawn).values(), default=0) >= _FEWEST_SURPRISES


def _answer() -> None:
    mechanism, options, epsilon, whole_texts = json.load(sys.stdin)
    if whole_texts:
        sanitizer = Sanitizer(mechanism, epsilon, budget="document", **options)
        runs = [sanitizer.sanitize([WORDS[0]] * _TEXTS).texts for _ in range(2)]
    else:
        sanitizer = Sanitizer(mechanism, epsilon, budget="unbounded", vectors=small_tables()[TABLE], **options)
        runs = [sanitizer.sanitize([f"{WORDS[0]} " * _TOKENS]).tokens[0] for _ in range(2)]
    print("\n" + json.dumps(runs))


if __name__ == "__main__":
    _answer()
