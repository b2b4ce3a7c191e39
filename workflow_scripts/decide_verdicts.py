"""Decide each question for each setting and agent."""

from pathlib import Path

from veilcheck.base.tables import read_csv, write_csv
from veilcheck.runner.job import running
from veilcheck.verdict.table import conclude, stored_definitions, verdict_table

with running(snakemake):
    summaries = {half: read_csv(Path(path)) for half in ("corpus", "probe") for path in snakemake.input[half]}
    conclusions = conclude(summaries, snakemake.params.protect, stored_definitions(map(Path, snakemake.input.scores)))
    write_csv(verdict_table(conclusions), Path(snakemake.output[0]))
