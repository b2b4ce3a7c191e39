"""Scenarios, conversations, adversaries and judges."""
