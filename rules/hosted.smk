# A rule is local or not as a whole, so jobs that must stay on the submitting machine have one of their own.
if grid.kept_on_submitter:

    rule call_server:
        input:
            grid.inputs(None),
        output:
            grid.output(None),
        log:
            grid.log(None),
        wildcard_constraints:
            result=grid.kept_on_submitter,
        localrule: True
        conda:
            "../envs/environment.yaml"
        threads: grid.threads(None)
        resources:
            **grid.resources(None),
        params:
            grid.params(None),
        script:
            "../workflow_scripts/call_server.py"

    for step in Step:
        workflow.ruleorder("call_server", step.value)
