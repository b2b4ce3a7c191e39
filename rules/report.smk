rule write_report:
    input:
        grid.inputs(Step.REPORT),
    output:
        grid.output(Step.REPORT),
    log:
        grid.log(Step.REPORT),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.REPORT)
    resources:
        **grid.resources(Step.REPORT),
    params:
        grid.params(Step.REPORT),
    script:
        "../workflow_scripts/write_report.py"
