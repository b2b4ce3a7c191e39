"""Adversaries, guess matchers and judges, and the known-answer test that they take."""
