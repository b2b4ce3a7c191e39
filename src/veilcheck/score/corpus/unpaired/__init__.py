"""Scores for text that has no pairs, such as a synthetic corpus."""
