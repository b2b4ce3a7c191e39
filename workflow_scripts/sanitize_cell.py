"""Sanitize a corpus with one mechanism, budget and ε."""

from veilcheck.base.tables import read_table
from veilcheck.runner.job import running
from veilcheck.sanitize.stage import sanitize_corpus
from veilcheck.sanitize.synthetic.stage import synthesize_corpus

with running(snakemake) as job:
    corpus = read_table(snakemake.input.corpus)
    if snakemake.params.mechanism.synthesizes:
        sanitized, metadata = synthesize_corpus(job.synthesizer(), corpus)
    else:
        sanitized, metadata = sanitize_corpus(job.sanitizer(), corpus, screen=True)
    job.write(sanitized, **metadata)
