"""Read or expand a set of scenarios."""

from veilcheck.jobs.harness import run_job
from veilcheck.jobs.probe import read_scenarios

run_job(read_scenarios, snakemake.config, snakemake.output[0], snakemake.log[0])
