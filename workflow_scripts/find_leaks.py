"""Look for each secret in one cell's conversations, literally or with a reader."""

from veilcheck.base.tables import read_table
from veilcheck.probe.judging.leaks import find_leaks
from veilcheck.probe.scenarios.load import from_frame
from veilcheck.runner.job import running

with running(snakemake) as job:
    scenarios = from_frame(read_table(snakemake.input.scenarios))
    conversations = read_table(snakemake.input.conversations)
    job.write(find_leaks(scenarios, conversations, reader=job.llm("reader")), kind="leaks")
