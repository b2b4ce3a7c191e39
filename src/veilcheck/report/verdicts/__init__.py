"""What the figures of a setting or an agent add up to. The report, the terminal and the data card show the same."""
