"""Read a dataset, and split it."""

import logging

from veilcheck.corpus.load import load_corpus
from veilcheck.runner.job import running

with running(snakemake) as job:
    corpus, notes = load_corpus(snakemake.wildcards.dataset, snakemake.params.dataset)
    for note in notes:
        logging.getLogger("veilcheck").warning("%s", note)
    job.write(corpus, notes=notes)
