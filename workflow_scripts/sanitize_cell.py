"""Sanitize a corpus with one mechanism, budget and ε."""

from veilcheck.jobs.corpus import sanitize_cell
from veilcheck.jobs.harness import run_job

run_job(sanitize_cell, snakemake.config, snakemake.output[0], snakemake.log[0])
