"""Launch Snakemake, plan a study and check its thresholds."""
