"""The report's tables: one model, filled from the summaries and written as HTML, CSV and LaTeX."""
