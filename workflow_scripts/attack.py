"""Let one adversary guess the secrets after each reply."""

from veilcheck.jobs.harness import run_job
from veilcheck.jobs.probe import attack

run_job(attack, snakemake.config, snakemake.output[0], snakemake.log[0])
