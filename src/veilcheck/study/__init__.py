"""The study file and the grid that it describes."""
