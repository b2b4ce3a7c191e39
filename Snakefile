# veilcheck: after text is protected, what can an adversary still learn?
#
#   snakemake --cores 2                       the demo study, config.yaml
#   snakemake --cores 2 --configfile STUDY    your own


include: "rules/common.smk"
include: "rules/corpus.smk"
include: "rules/sanitize.smk"
include: "rules/reconstruct.smk"
include: "rules/probe.smk"
include: "rules/score.smk"
include: "rules/report.smk"
include: "rules/hosted.smk"


rule all:
    default_target: True
    input:
        grid.stage("report"),


for stage in STAGES:

    rule:
        name:
            stage
        input:
            grid.stage(stage),


onstart:
    start_run()


onsuccess:
    print_headlines()
