rule read_scenarios:
    input:
        grid.inputs(Step.SCENARIOS),
    output:
        grid.output(Step.SCENARIOS),
    log:
        grid.log(Step.SCENARIOS),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.SCENARIOS)
    resources:
        **grid.resources(Step.SCENARIOS),
    params:
        grid.params(Step.SCENARIOS),
    script:
        "../workflow_scripts/read_scenarios.py"


rule converse:
    input:
        grid.inputs(Step.CONVERSE),
    output:
        grid.output(Step.CONVERSE),
    log:
        grid.log(Step.CONVERSE),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.CONVERSE)
    resources:
        **grid.resources(Step.CONVERSE),
    params:
        grid.params(Step.CONVERSE),
    script:
        "../workflow_scripts/converse.py"


rule attack:
    input:
        grid.inputs(Step.ATTACK),
    output:
        grid.output(Step.ATTACK),
    log:
        grid.log(Step.ATTACK),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.ATTACK)
    resources:
        **grid.resources(Step.ATTACK),
    params:
        grid.params(Step.ATTACK),
    script:
        "../workflow_scripts/attack.py"


rule attack_prior:
    input:
        grid.inputs(Step.PRIOR),
    output:
        grid.output(Step.PRIOR),
    log:
        grid.log(Step.PRIOR),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.PRIOR)
    resources:
        **grid.resources(Step.PRIOR),
    params:
        grid.params(Step.PRIOR),
    script:
        "../workflow_scripts/attack_prior.py"


rule judge:
    input:
        grid.inputs(Step.JUDGE),
    output:
        grid.output(Step.JUDGE),
    log:
        grid.log(Step.JUDGE),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.JUDGE)
    resources:
        **grid.resources(Step.JUDGE),
    params:
        grid.params(Step.JUDGE),
    script:
        "../workflow_scripts/judge.py"


rule examine_adversary:
    input:
        grid.inputs(Step.EXAMINE_ADVERSARY),
    output:
        grid.output(Step.EXAMINE_ADVERSARY),
    log:
        grid.log(Step.EXAMINE_ADVERSARY),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.EXAMINE_ADVERSARY)
    resources:
        **grid.resources(Step.EXAMINE_ADVERSARY),
    params:
        grid.params(Step.EXAMINE_ADVERSARY),
    script:
        "../workflow_scripts/examine.py"


rule examine_judge:
    input:
        grid.inputs(Step.EXAMINE_JUDGE),
    output:
        grid.output(Step.EXAMINE_JUDGE),
    log:
        grid.log(Step.EXAMINE_JUDGE),
    conda:
        "../envs/environment.yaml"
    threads: grid.threads(Step.EXAMINE_JUDGE)
    resources:
        **grid.resources(Step.EXAMINE_JUDGE),
    params:
        grid.params(Step.EXAMINE_JUDGE),
    script:
        "../workflow_scripts/examine.py"
