"""The jobs of the probe: scenarios × protection × sender × strategy × receiver, each attacked and judged."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from veilcheck.base.settings import NONE
from veilcheck.probe.judging.settings import LOCAL
from veilcheck.probe.settings import ProbeSettings
from veilcheck.study.cell import Cell, Step
from veilcheck.study.job import Job
from veilcheck.study.protections import FileHash, can_reconstruct, protections
from veilcheck.study.settings import Study

_UNPROTECTED = dict.fromkeys(("mechanism", "budget", "epsilon", "reconstructor"), NONE)


def probe_jobs(study: Study, file_hash: FileHash, wanted: Callable[[Cell], bool]) -> Iterator[Job]:
    """Each job comes after the jobs that it reads."""
    probe = study.probe
    if probe is None:
        return
    judging = {"judging": probe.judging.effective(file_hash), "seed": study.seed}
    examinees: dict[Cell, dict[str, str]] = {}
    for name, source in probe.scenarios.items():
        scenarios = Cell.at(Step.SCENARIOS, scenarios=name)
        if not wanted(scenarios):
            continue
        yield Job(scenarios, (), {"scenarios": source.effective(file_hash)}, _roles(expansion=source.llm))
        priors: dict[Cell, dict[str, str]] = {}
        for job in _conversations(study, probe, scenarios, file_hash):
            if not wanted(job.cell):
                continue
            yield job
            for adversary in probe.adversaries:
                if wanted(cell := Cell.at(Step.ATTACK, **job.cell.key, adversary=adversary)):
                    llms = {} if adversary == LOCAL else _roles(adversary=adversary, matcher=probe.matcher)
                    yield Job(cell, (scenarios, job.cell), judging, llms)
                    priors[Cell.at(Step.PRIOR, **cell.key)] = llms
                    examinees[Cell.at(Step.EXAMINE_ADVERSARY, **cell.key)] = llms
            for judge in probe.judges:
                if wanted(cell := Cell.at(Step.JUDGE, **job.cell.key, judge=judge)):
                    yield Job(cell, (scenarios, job.cell), judging, _roles(judge=judge))
                    examinees[Cell.at(Step.EXAMINE_JUDGE, **cell.key)] = _roles(judge=judge)
        yield from (Job(cell, (scenarios,), judging, llms) for cell, llms in priors.items())
    yield from (Job(cell, (), judging, llms) for cell, llms in examinees.items())


def _conversations(study: Study, probe: ProbeSettings, scenarios: Cell, file_hash: FileHash) -> Iterator[Job]:
    for (axes, protecting, repairer), sender, strategy, receiver in product(
        _message_protections(study, probe, file_hash), probe.senders, probe.strategy_names, probe.receiver_names
    ):
        cell = Cell.at(Step.CONVERSE, **scenarios.key, **axes, sender=sender, strategy=strategy, receiver=receiver)
        settings = {"probe": probe.for_conversation(strategy, receiver, file_hash), "seed": study.seed, **protecting}
        llms = _roles(sender=sender, receiver=probe.receiver_llm(receiver), repair=repairer)
        yield Job(cell, (scenarios,), settings, llms)


def _message_protections(
    study: Study, probe: ProbeSettings, file_hash: FileHash
) -> Iterator[tuple[dict[str, str], dict[str, Any], str | None]]:
    """The axes and settings of each way to treat outgoing messages, and the LLM that repairs them."""
    for mechanism in probe.mechanisms:
        if mechanism == NONE:
            yield _UNPROTECTED, {}, None
            continue
        for (axes, settings), name in product(protections(study, mechanism, file_hash), probe.reconstructors):
            if name == NONE:
                yield {**axes, "reconstructor": NONE}, settings, None
            elif can_reconstruct(study, name, mechanism):
                entry = study.reconstructors[name]
                yield (
                    {**axes, "reconstructor": name},
                    {**settings, "reconstructor": entry.effective(file_hash)},
                    entry.llm,
                )


def _roles(**players: str | None) -> dict[str, str]:
    return {role: name for role, name in players.items() if name and name != LOCAL}
