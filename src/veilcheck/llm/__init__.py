"""Model calls: providers, retries, limits and the journal."""
