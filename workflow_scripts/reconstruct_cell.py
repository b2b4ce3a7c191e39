"""Let one attacker restore a sanitized corpus."""

from veilcheck.jobs.corpus import reconstruct_cell
from veilcheck.jobs.harness import run_job

run_job(reconstruct_cell, snakemake.config, snakemake.output[0], snakemake.log[0])
