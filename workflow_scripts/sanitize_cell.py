"""Sanitize a corpus with one mechanism, budget and ε."""

from veilcheck.base.tables import read_metadata, read_table
from veilcheck.runner.job import running
from veilcheck.sanitize.outside_corpus import read_outside_corpus
from veilcheck.sanitize.stage import sanitize_corpus
from veilcheck.sanitize.synthetic.stage import synthesize_corpus

with running(snakemake) as job:
    corpus = read_table(snakemake.input.corpus)
    if snakemake.params.mechanism.synthesizes:
        sanitized, metadata = synthesize_corpus(job.synthesizer(), corpus)
    elif not snakemake.params.mechanism.paired:
        dataset = read_metadata(snakemake.input.corpus)["settings"]["dataset"]
        sanitized, metadata = read_outside_corpus(snakemake.params.mechanism, corpus, dataset)
    else:
        sanitized, metadata = sanitize_corpus(job.sanitizer(), corpus, screen=True)
    job.write(sanitized, **metadata)
