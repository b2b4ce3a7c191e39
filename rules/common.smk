from pathlib import Path

from veilcheck.runner.workflow import WILDCARDS, Rules, one_message, open_study, quote_interpreter
from veilcheck.study.cell import STAGES, Step
from veilcheck.study.snapshot import CONFIG_KEY

quote_interpreter()
launched_by_command = CONFIG_KEY in config

# `configfile:` would merge the demo's entries into a user's study.
snapshot = open_study(
    workflow.overwrite_configfiles or [Path(workflow.basedir, "config.yaml")],
    config,
    workflow.config_settings.config,
    main=workflow.is_main_process,
)
grid = Rules(
    snapshot, lambda: None if workflow.non_local_exec or workflow.remote_exec else workflow.resource_settings.cores
)

for name, total in grid.totals.items():
    workflow.register_resource(name, total)


wildcard_constraints:
    **WILDCARDS,


def start_run():
    from veilcheck.runner.start import start

    with one_message():
        start(snapshot.grid, [str(result) for job in workflow.dag.needrun_jobs() for result in job.output])


def print_headlines():
    from veilcheck.runner.outcome import Outcome

    if not launched_by_command:
        print(*Outcome(snapshot.grid).headlines(), sep="\n")
        if snapshot.study.thresholds:
            print("Thresholds were NOT checked: `veilcheck run` does that.")
