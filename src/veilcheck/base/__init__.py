"""Small modules that every stage shares: errors, files, tables, tokens, statistics and local models."""
