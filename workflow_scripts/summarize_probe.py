"""Turn the observations of the probe into estimates."""

from pathlib import Path

from veilcheck.base.tables import write_csv
from veilcheck.runner.job import running
from veilcheck.score.probe.summary import summarize

with running(snakemake) as job:
    write_csv(summarize(map(Path, snakemake.input.scores)), Path(snakemake.output[0]))
