# snakemake --profile profiles/slurm, or veilcheck run --slurm. docs/cluster.md shows how to add an account or partition.
executor: slurm
jobs: 100
# Here and not in the rules, where they would multiply. Each retry doubles a job's memory and time.
retries: 2
latency-wait: 60
