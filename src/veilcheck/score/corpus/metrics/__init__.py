"""The built-in metric groups, a file each. A study imports them, so they import pandas and torch only to score."""
