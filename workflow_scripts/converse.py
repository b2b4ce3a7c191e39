"""Hold the conversations of one sender, strategy and receiver."""

from veilcheck.jobs.harness import run_job
from veilcheck.jobs.probe import converse

run_job(converse, snakemake.config, snakemake.output[0], snakemake.log[0])
