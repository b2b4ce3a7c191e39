"""Turn the corpus observations into estimates."""

from veilcheck.jobs.conclusions import summarize_corpus
from veilcheck.jobs.harness import run_job

run_job(summarize_corpus, snakemake.config, snakemake.output[0], snakemake.log[0])
