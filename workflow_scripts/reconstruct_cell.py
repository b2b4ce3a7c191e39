"""Reconstruct one sanitized corpus with one reconstructor."""

from functools import cache

from veilcheck.base.tables import read_metadata, read_table
from veilcheck.reconstruct.stage import reconstruct
from veilcheck.runner.job import running

with running(snakemake) as job:
    mean_tokens = read_metadata(snakemake.input.sanitized)["mean_tokens"]
    reconstructed = reconstruct(
        snakemake.params.reconstructor,
        read_table(snakemake.input.corpus),
        read_table(snakemake.input.sanitized),
        sanitizer=cache(lambda: job.sanitizer(mean_tokens)),
        llm=job.llm("reconstruct"),
        seed=snakemake.params.seed,
    )
    job.write(reconstructed)
