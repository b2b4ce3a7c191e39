"""Read a set of scenarios, or expand one from its seeds."""

from veilcheck.probe.scenarios.load import load_scenarios, to_frame
from veilcheck.runner.job import running

with running(snakemake) as job:
    scenarios, notes = load_scenarios(job.cell["scenarios"], snakemake.params.scenarios, llm=job.llm("expansion"))
    job.write(to_frame(scenarios), notes=notes)
