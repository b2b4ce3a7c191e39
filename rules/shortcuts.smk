# Snakemake repeats two look-ups for every job, about a fifth of the time that it takes to lay out a large grid.
# They are not in its public interface, so a version that has moved them goes without the shortcut.

import contextlib
import inspect


def check_each_script_once():
    """Snakemake makes sure that a job's script is there. Ours depend on the rule alone."""
    from snakemake.dag import ScriptProcessor

    check, checked = ScriptProcessor.process_job, set()

    def check_once(self, job):
        if (key := (type(self), job.rule.name)) not in checked:
            check(self, job)
            checked.add(key)

    ScriptProcessor.process_job = check_once


def inspect_resources_once():
    from snakemake.common import overwrite_function_params
    from snakemake.resources import Resource

    parameters = inspect.signature(Resource.evaluate).parameters
    overwrite_function_params(Resource.evaluate, {name: each for name, each in parameters.items() if name != "self"})


for shortcut in (check_each_script_once, inspect_resources_once):
    with contextlib.suppress(ImportError, AttributeError):
        shortcut()
