"""Attacks that turn sanitized text back into language."""
