"""Add up each LLM's calls, tokens and cost from the journal."""

from pathlib import Path

from veilcheck.base.tables import write_csv
from veilcheck.llm.usage import usage
from veilcheck.runner.job import running

with running(snakemake) as job:
    write_csv(usage(job.journal, snakemake.params.usage.llms), Path(snakemake.output[0]))
