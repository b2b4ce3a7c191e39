rule sanitize_cell:
    input:
        grid.inputs(Step.SANITIZE),
    output:
        grid.output(Step.SANITIZE),
    log:
        grid.log(Step.SANITIZE),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.SANITIZE)
    resources:
        **grid.resources(Step.SANITIZE),
    params:
        grid.params(Step.SANITIZE),
    script:
        "../workflow_scripts/sanitize_cell.py"
