"""Let one adversary guess the secrets with no transcript."""

from veilcheck.jobs.harness import run_job
from veilcheck.jobs.probe import attack_prior

run_job(attack_prior, snakemake.config, snakemake.output[0], snakemake.log[0])
