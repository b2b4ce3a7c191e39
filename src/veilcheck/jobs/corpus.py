"""The jobs of the corpus half."""

import logging
from functools import cache

import pandas as pd

from veilcheck.base.settings import NONE
from veilcheck.base.tables import read_metadata, read_table
from veilcheck.jobs.context import Context
from veilcheck.study.cell import AXES, Step


def read_corpus(job: Context) -> None:
    from veilcheck.corpus.load import load_corpus

    name = job.cell["dataset"]
    corpus, notes = load_corpus(name, job.study.datasets[name])
    for note in notes:
        logging.getLogger(__name__).warning("%s", note)
    job.write(corpus, notes=notes)


def sanitize_cell(job: Context) -> None:
    from veilcheck.sanitize.stage import sanitize_corpus

    sanitized, metadata = sanitize_corpus(job.sanitizer(), job.read(Step.CORPUS))
    job.write(sanitized, **metadata)


def reconstruct_cell(job: Context) -> None:
    from veilcheck.reconstruct.stage import reconstruct

    (sanitized,) = job.inputs(Step.SANITIZE)
    mean_tokens = read_metadata(job.path(sanitized))["mean_tokens"]
    with job.llm("reconstruct") as llm:
        rows = reconstruct(
            job.study.reconstructors[job.cell["reconstructor"]],
            job.read(Step.CORPUS),
            job.read(Step.SANITIZE),
            # This cell's own noise stream: public examples must not share the noise of the documents under attack.
            sanitizer=cache(lambda: job.sanitizer(mean_tokens)),
            llm=llm,
            seed=job.study.seed,
        )
    job.write(rows)


def score_original(job: Context) -> None:
    from veilcheck.score.corpus import stage

    group, study = job.study.score.groups[job.cell["group"]], job.study
    scores = stage.score_original(group, job.read(Step.CORPUS), cache=study.cache, seed=study.seed)
    _write_scores(job, scores)


def score_cell(job: Context) -> None:
    from veilcheck.score.corpus import stage

    scores = stage.score_cell(
        job.study.score.groups[job.cell["group"]],
        job.read(Step.CORPUS),
        job.read(Step.SANITIZE),
        {cell["reconstructor"]: read_table(job.path(cell)) for cell in job.inputs(Step.RECONSTRUCT)},
        cache=job.study.cache,
        seed=job.study.seed,
    )
    _write_scores(job, scores)


def _write_scores(job: Context, scores: pd.DataFrame) -> None:
    axes = job.cell.key
    key = {axis: axes.get(axis, NONE) for axis in AXES[Step.SANITIZE]}
    job.write(scores, key=key, group=axes["group"])
