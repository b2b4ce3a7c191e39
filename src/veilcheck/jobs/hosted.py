"""Any job that calls a server, for the one rule that keeps such jobs on the submitting machine."""

from veilcheck.jobs import corpus, probe
from veilcheck.jobs.context import Context
from veilcheck.study.cell import Step

_WORK = {
    Step.RECONSTRUCT: corpus.reconstruct_cell,
    Step.SCENARIOS: probe.read_scenarios,
    Step.CONVERSE: probe.converse,
    Step.ATTACK: probe.attack,
    Step.PRIOR: probe.attack_prior,
    Step.JUDGE: probe.judge,
    Step.EXAMINE_ADVERSARY: probe.examine,
    Step.EXAMINE_JUDGE: probe.examine,
}


def call_server(job: Context) -> None:
    _WORK[job.cell.step](job)
