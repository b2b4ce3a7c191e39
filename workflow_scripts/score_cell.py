"""Score a sanitized corpus and its reconstructions, for one metric group."""

from veilcheck.jobs.corpus import score_cell
from veilcheck.jobs.harness import run_job

run_job(score_cell, snakemake.config, snakemake.output[0], snakemake.log[0])
