"""Run a job that calls a server, on the submitting machine."""

from veilcheck.jobs.harness import run_job
from veilcheck.jobs.hosted import call_server

run_job(call_server, snakemake.config, snakemake.output[0], snakemake.log[0])
