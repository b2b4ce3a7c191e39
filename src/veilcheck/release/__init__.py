"""The one-way path to publication."""
