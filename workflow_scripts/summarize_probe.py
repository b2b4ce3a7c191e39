"""Turn the probe's observations into estimates."""

from veilcheck.jobs.conclusions import summarize_probe
from veilcheck.jobs.harness import run_job

run_job(summarize_probe, snakemake.config, snakemake.output[0], snakemake.log[0])
