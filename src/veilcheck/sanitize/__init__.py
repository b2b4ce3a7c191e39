"""Word-level mechanisms, their guarantees and the baselines."""
