"""Turn the observations of the probe into estimates."""

from pathlib import Path

from veilcheck.base.tables import write_csv
from veilcheck.runner.job import running
from veilcheck.score.probe.summary import summarize
from veilcheck.verdict.flags import with_flag_names

with running(snakemake) as job:
    write_csv(with_flag_names(summarize(map(Path, snakemake.input.scores))), Path(snakemake.output[0]))
