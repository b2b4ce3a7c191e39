# A user's file is named by a param and known by its hash, so that new content reruns and a new time does not.
rule read_corpus:
    input:
        stale=if_stale("read_corpus"),
    output:
        "<results>/corpus/{dataset}.parquet",
    log:
        "<results>/logs/corpus/{dataset}.log",
    conda:
        own_environment
    threads: job_threads
    resources:
        **JOB_RESOURCES,
    params:
        dataset=dataset_settings,
        version=1,
    script:
        "../workflow_scripts/read_corpus.py"
