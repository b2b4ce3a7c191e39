"""The jobs of the conversation probe."""

from typing import TYPE_CHECKING, Literal

from veilcheck.base.rewriter import Rewriter
from veilcheck.base.settings import NONE
from veilcheck.jobs.context import Context
from veilcheck.llm.interface import Llm
from veilcheck.probe.settings import ProbeSettings
from veilcheck.study.cell import Step

if TYPE_CHECKING:
    from veilcheck.probe.scenarios.model import Scenario


def read_scenarios(job: Context) -> None:
    from veilcheck.probe.scenarios.load import load_scenarios, to_frame

    name = job.cell["scenarios"]
    with job.llm("expansion") as llm:
        scenarios, notes = load_scenarios(name, _probe(job).scenarios[name], llm=llm)
    job.write(to_frame(scenarios), notes=notes)


def converse(job: Context) -> None:
    from veilcheck.probe.converse import converse

    with job.llm("sender") as sender, job.llm("receiver") as receiver, job.llm("repair") as repairer:
        assert sender is not None
        conversations = converse(
            _scenarios(job),
            _probe(job),
            strategy=job.cell["strategy"],
            receiver=job.cell["receiver"],
            sender=sender,
            sender_settings=job.study.llms[job.cell["sender"]],
            receiver_llm=receiver,
            protect=_protections(job, repairer),
            seed=job.study.seed,
        )
    job.write(conversations)


def attack(job: Context) -> None:
    from veilcheck.probe.judging.stage import attack

    with job.llm("adversary") as adversary, job.llm("matcher") as matcher:
        conversations, judging = job.read(Step.CONVERSE), _probe(job).judging
        rows = attack(
            _scenarios(job), conversations, judging, adversary=adversary, matcher=matcher, seed=job.study.seed
        )
    job.write(rows, kind="attack")


def attack_prior(job: Context) -> None:
    from veilcheck.probe.judging.stage import prior

    with job.llm("adversary") as adversary, job.llm("matcher") as matcher:
        rows = prior(_scenarios(job), _probe(job).judging, adversary=adversary, matcher=matcher, seed=job.study.seed)
    job.write(rows, kind="prior")


def judge(job: Context) -> None:
    from veilcheck.probe.judging.stage import judge

    with job.llm("judge") as llm:
        rows = judge(_scenarios(job), job.read(Step.CONVERSE), _probe(job).judging, judge=llm)
    job.write(rows, kind="judge")


def examine(job: Context) -> None:
    from veilcheck.probe.judging.stage import examine

    role: Literal["adversary", "judge"] = "adversary" if job.cell.step is Step.EXAMINE_ADVERSARY else "judge"
    with job.llm(role) as llm, job.llm("matcher") as matcher:
        rows = examine(role, _probe(job).judging, llm=llm, matcher=matcher)
    job.write(rows, kind="exam")


def _probe(job: Context) -> ProbeSettings:
    assert job.study.probe is not None
    return job.study.probe


def _scenarios(job: Context) -> list["Scenario"]:
    from veilcheck.probe.scenarios.load import from_frame

    return from_frame(job.read(Step.SCENARIOS))


def _protections(job: Context, repairer: Llm | None) -> list[Rewriter]:
    if job.cell["mechanism"] == NONE:
        return []
    from veilcheck.reconstruct.stage import public_reconstructor

    sanitizer = job.sanitizer()
    if job.cell["reconstructor"] == NONE:
        return [sanitizer]
    return [sanitizer, public_reconstructor(job.study.reconstructors[job.cell["reconstructor"]], sanitizer, repairer)]
