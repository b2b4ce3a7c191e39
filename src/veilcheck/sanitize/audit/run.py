"""The whole audit of one mechanism."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

import numpy as np

from veilcheck.base.errors import InputError
from veilcheck.base.progress import progress
from veilcheck.sanitize.audit import replay
from veilcheck.sanitize.audit.corpora import audit_corpus
from veilcheck.sanitize.audit.documents import audit_documents
from veilcheck.sanitize.audit.law import check_ratios, check_sampler
from veilcheck.sanitize.audit.loss import check_loss
from veilcheck.sanitize.audit.trial import Finding, run_trial, small_tables, wide_table
from veilcheck.sanitize.mechanism import CorpusMechanism, WordMechanism
from veilcheck.sanitize.options import mechanism_settings, part_named
from veilcheck.sanitize.sanitizer import Sanitizer
from veilcheck.sanitize.settings import MECHANISMS, MechanismSettings
from veilcheck.sanitize.vectors.table import Vectors

_DRAWS_OF_A_WORD, _DRAWS_OF_A_TEXT = 100_000, 2000


def run_audit(mechanism: str, options: Mapping[str, Any], *, draws: int | None, seed: int | None) -> list[Finding]:
    """`options` are the mechanism's own, as `Sanitizer` takes them."""
    if mechanism in MECHANISMS and not resolve_name(MECHANISMS[mechanism]).needs_epsilon:
        raise InputError(f"{mechanism} is a baseline and claims nothing. Name a mechanism, such as cmp.")
    if foreign := {"vectors", "redact_first", "max_token_epsilon", "seed"} & options.keys():
        raise InputError(f'The audit tests a mechanism on its own tables and ε, so it takes no "{min(foreign)}".')
    if issubclass(part := part_named(mechanism, options), CorpusMechanism):
        return audit_corpus(mechanism, part, options, draws or _DRAWS_OF_A_TEXT, seed)
    settings = mechanism_settings(mechanism, 1, "unbounded", **options)
    if not settings.uses_vectors:
        with settings.blaming():
            return audit_documents(settings, options, draws or _DRAWS_OF_A_TEXT, seed)
    if settings.source is None and settings.parameters.get("frequencies") is not None:
        raise InputError('The audit tests a mechanism on its own tables, so it takes no "frequencies".')
    with settings.blaming():
        return _audit(settings, options, draws or _DRAWS_OF_A_WORD, seed)


def _audit(settings: MechanismSettings, options: Mapping[str, Any], draws: int, seed: int | None) -> list[Finding]:
    def build(name: str, vectors: Vectors, epsilon: float) -> Sanitizer:
        return Sanitizer(settings, epsilon, budget="unbounded", vectors=vectors, seed=seed, stream=f"{name}/{epsilon}")

    tables = small_tables()
    has_law = _mechanism(build("", tables[replay.TABLE], 1)).has_law
    tables |= {"wide table": wide_table()} if has_law else {}
    plan = [(name, epsilon) for name, table in tables.items() for epsilon in _epsilons(_mechanism(build("", table, 1)))]
    trials = []
    with progress(f"Auditing {settings.kind}", len(plan)) as advance:
        for name, epsilon in plan:
            trials.append(run_trial(name, build(name, tables[name], epsilon), draws))
            advance(1)
    findings = [check_loss(trials, unknown=False), check_loss(trials, unknown=True)]
    lowest_epsilon = min(epsilon for name, epsilon in plan if name == replay.TABLE)
    findings.append(replay.check_replay(settings.kind, options, lowest_epsilon))
    if has_law:
        return [*findings, check_ratios(trials), check_sampler(trials)]
    return findings + [Finding(check, None, "the mechanism has no log_law.") for check in ("exact ratios", "sampler")]


def _mechanism(sanitizer: Sanitizer) -> WordMechanism:
    assert sanitizer.mechanism is not None
    return sanitizer.mechanism


def _epsilons(mechanism: WordMechanism) -> list[float]:
    """Those at which a typical pair and the farthest pair have a claim of 1, where the test is strongest."""
    words = np.arange(len(mechanism.vectors))
    distances = np.asarray(mechanism.distance(words[:, None], words[None, :]))
    distances = distances[np.isfinite(distances) & (distances > 0)]
    return sorted({1 / float(np.median(distances)), 1 / float(distances.max())}) if distances.size else [1.0]
