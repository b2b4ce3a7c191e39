"""Read a dataset and fix its split."""

from veilcheck.jobs.corpus import read_corpus
from veilcheck.jobs.harness import run_job

run_job(read_corpus, snakemake.config, snakemake.output[0], snakemake.log[0])
