"""List what the attacks found in each protected text."""

from pathlib import Path

from veilcheck.base.tables import write_csv
from veilcheck.runner.job import running
from veilcheck.score.corpus.leak_table import read_leaks

with running(snakemake):
    write_csv(read_leaks(map(Path, snakemake.input.scores)), Path(snakemake.output[0]))
