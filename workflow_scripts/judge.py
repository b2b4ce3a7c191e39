"""Let one judge rate the conversations."""

from veilcheck.jobs.harness import run_job
from veilcheck.jobs.probe import judge

run_job(judge, snakemake.config, snakemake.output[0], snakemake.log[0])
