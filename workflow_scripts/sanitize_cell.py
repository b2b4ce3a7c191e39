"""Sanitize a corpus with one mechanism, budget and ε."""

from veilcheck.base.tables import read_table
from veilcheck.runner.job import running
from veilcheck.sanitize.stage import sanitize_corpus

with running(snakemake) as job:
    sanitized, metadata = sanitize_corpus(job.sanitizer(), read_table(snakemake.input.corpus), screen=True)
    job.write(sanitized, **metadata)
