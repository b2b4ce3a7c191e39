rule score_original:
    input:
        grid.inputs(Step.SCORE_ORIGINAL),
    output:
        grid.output(Step.SCORE_ORIGINAL),
    log:
        grid.log(Step.SCORE_ORIGINAL),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.SCORE_ORIGINAL)
    resources:
        **grid.resources(Step.SCORE_ORIGINAL),
    params:
        grid.params(Step.SCORE_ORIGINAL),
    script:
        "../workflow_scripts/score_original.py"


rule score_cell:
    input:
        grid.inputs(Step.SCORE_CELL),
    output:
        grid.output(Step.SCORE_CELL),
    log:
        grid.log(Step.SCORE_CELL),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.SCORE_CELL)
    resources:
        **grid.resources(Step.SCORE_CELL),
    params:
        grid.params(Step.SCORE_CELL),
    script:
        "../workflow_scripts/score_cell.py"


rule summarize_corpus:
    input:
        grid.inputs(Step.CORPUS_SUMMARY),
    output:
        grid.output(Step.CORPUS_SUMMARY),
    log:
        grid.log(Step.CORPUS_SUMMARY),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.CORPUS_SUMMARY)
    resources:
        **grid.resources(Step.CORPUS_SUMMARY),
    params:
        grid.params(Step.CORPUS_SUMMARY),
    script:
        "../workflow_scripts/summarize_corpus.py"


rule summarize_probe:
    input:
        grid.inputs(Step.PROBE_SUMMARY),
    output:
        grid.output(Step.PROBE_SUMMARY),
    log:
        grid.log(Step.PROBE_SUMMARY),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.PROBE_SUMMARY)
    resources:
        **grid.resources(Step.PROBE_SUMMARY),
    params:
        grid.params(Step.PROBE_SUMMARY),
    script:
        "../workflow_scripts/summarize_probe.py"


rule summarize_usage:
    input:
        grid.inputs(Step.USAGE),
    output:
        grid.output(Step.USAGE),
    log:
        grid.log(Step.USAGE),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.USAGE)
    resources:
        **grid.resources(Step.USAGE),
    params:
        grid.params(Step.USAGE),
    script:
        "../workflow_scripts/summarize_usage.py"
