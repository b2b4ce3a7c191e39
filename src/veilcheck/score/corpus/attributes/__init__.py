"""Attacks that read all texts about a person, and guess a private column."""
