"""Metrics, as observations, and their summaries."""
