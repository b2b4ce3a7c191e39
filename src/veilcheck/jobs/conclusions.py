"""The jobs that gather all cells: the summaries and the report."""

from veilcheck.base.tables import write_csv
from veilcheck.jobs.context import Context
from veilcheck.study.cell import SCORES, SUMMARIES, Step


def summarize_corpus(job: Context) -> None:
    from veilcheck.score.corpus.summary import summarize

    write_csv(summarize(job.paths()), job.result)


def summarize_probe(job: Context) -> None:
    from veilcheck.score.probe.summary import summarize

    write_csv(summarize(job.paths()), job.result)


def summarize_usage(job: Context) -> None:
    from veilcheck.llm.usage import usage

    names = sorted({name for cell in job.inputs() for name in job.grid.jobs[cell].llms.values()})
    write_csv(usage(job.study.journal, {name: job.study.llms[name] for name in names}), job.result)


def write_report(job: Context) -> None:
    from veilcheck.report.build import build_report
    from veilcheck.report.manifest import Manifest

    manifest = Manifest(
        title=job.grid.title,
        seed=job.study.seed,
        summaries=job.paths(*SUMMARIES, Step.USAGE),
        corpora=job.paths(Step.CORPUS),
        sanitized=job.paths(Step.SANITIZE),
        reconstructed=job.paths(Step.RECONSTRUCT),
        scenarios=job.paths(Step.SCENARIOS),
        conversations=job.paths(Step.CONVERSE),
        scores=job.paths(*SCORES),
    )
    build_report(job.study.output, manifest, job.study.report)
