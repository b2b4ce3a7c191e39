# Snakemake reads this profile on every run, on a cluster too, so cores and resources stay out of it.

# Editing the library or reinstalling it reruns nothing. Each job's one param holds its settings and step version.
rerun-triggers: [mtime, params, input]
rerun-incomplete: true
# The workflow takes its own lock, which the operating system lifts when a run is killed.
nolock: true
scheduler: greedy
