"""What the figures add up to. The thresholds, the report, the terminal and the data card all ask this package."""
