"""Give an adversary or a judge the known-answer test."""

from veilcheck.jobs.harness import run_job
from veilcheck.jobs.probe import examine

run_job(examine, snakemake.config, snakemake.output[0], snakemake.log[0])
