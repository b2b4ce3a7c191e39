"""Score a corpus as it is, for one metric group."""

from veilcheck.jobs.corpus import score_original
from veilcheck.jobs.harness import run_job

run_job(score_original, snakemake.config, snakemake.output[0], snakemake.log[0])
