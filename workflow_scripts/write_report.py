"""Write the report and its exports."""

from veilcheck.jobs.conclusions import write_report
from veilcheck.jobs.harness import run_job

run_job(write_report, snakemake.config, snakemake.output[0], snakemake.log[0])
