# Snakemake reads this profile on every run, on a cluster too, so cores and resources stay out of it.

# The workflow compares inputs and params with the stamps that lie beside the results, and marks what is stale.
rerun-triggers: [mtime]
rerun-incomplete: true
# The workflow takes its own lock, which the operating system lifts when a run is killed.
nolock: true
scheduler: greedy
