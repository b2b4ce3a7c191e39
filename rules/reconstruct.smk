rule reconstruct_cell:
    input:
        grid.inputs(Step.RECONSTRUCT),
    output:
        grid.output(Step.RECONSTRUCT),
    log:
        grid.log(Step.RECONSTRUCT),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.RECONSTRUCT)
    resources:
        **grid.resources(Step.RECONSTRUCT),
    params:
        grid.params(Step.RECONSTRUCT),
    script:
        "../workflow_scripts/reconstruct_cell.py"
