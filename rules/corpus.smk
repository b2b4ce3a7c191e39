rule read_corpus:
    input:
        grid.inputs(Step.CORPUS),
    output:
        grid.output(Step.CORPUS),
    log:
        grid.log(Step.CORPUS),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.CORPUS)
    resources:
        **grid.resources(Step.CORPUS),
    params:
        grid.params(Step.CORPUS),
    script:
        "../workflow_scripts/read_corpus.py"
