"""Catches a fixed seed, which leaves every frequency right: two new processes must draw different noise."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping
from typing import Any

from veilcheck.base.digests import digest_of
from veilcheck.base.errors import VeilcheckError
from veilcheck.sanitize.audit.trial import WORDS, Finding, small_tables
from veilcheck.sanitize.sanitizer import Sanitizer

TABLE = "plane"
_TOKENS, _TEXTS, _CORPORA = 2000, 200, 12
_FEWEST_SURPRISES = 5


def check_replay(mechanism: str, options: Mapping[str, Any], epsilon: float) -> Finding:
    return _check(mechanism, [mechanism, options, epsilon, "words"], "`streams`")


def check_document_replay(mechanism: str, options: Mapping[str, Any], epsilon: float) -> Finding:
    return _check(mechanism, [mechanism, options, epsilon, "texts"], "`generators`")


def check_corpus_replay(mechanism: str, entry: Mapping[str, Any]) -> Finding:
    return _check(mechanism, [mechanism, entry, None, "corpora"], "`noise`")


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


def _summaries(mechanism: str, entry: Mapping[str, Any]) -> list[str]:
    """Of corpora that grow by a unit. None, if they repeat: such coarse ones could be the same again by chance."""
    from veilcheck.sanitize.audit.neighbours import CORPUS, synthesizer_of

    synthesizer = synthesizer_of(mechanism, entry, None)
    corpora = [CORPUS + CORPUS[:1] * count for count in range(_CORPORA)]
    drawn = [digest_of(synthesizer.summarize(units, synthesizer.noise(units))) for units in corpora]
    return drawn if len(set(drawn)) == len(drawn) else []


def _answer() -> None:
    mechanism, options, epsilon, inputs = json.load(sys.stdin)
    if inputs == "corpora":
        runs = [_summaries(mechanism, options) for _ in range(2)]
    elif inputs == "texts":
        sanitizer = Sanitizer(mechanism, epsilon, budget="document", **options)
        runs = [sanitizer.sanitize([WORDS[0]] * _TEXTS).texts for _ in range(2)]
    else:
        sanitizer = Sanitizer(mechanism, epsilon, budget="unbounded", vectors=small_tables()[TABLE], **options)
        runs = [sanitizer.sanitize([f"{WORDS[0]} " * _TOKENS]).tokens[0] for _ in range(2)]
    print("\n" + json.dumps(runs))


if __name__ == "__main__":
    _answer()
