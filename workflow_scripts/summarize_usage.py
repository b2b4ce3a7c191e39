"""Add up the journal's tokens and cost."""

from veilcheck.jobs.conclusions import summarize_usage
from veilcheck.jobs.harness import run_job

run_job(summarize_usage, snakemake.config, snakemake.output[0], snakemake.log[0])
