"""Metrics of sanitized and reconstructed text, and the summary corpus.csv."""
