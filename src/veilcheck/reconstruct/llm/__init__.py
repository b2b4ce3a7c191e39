"""Reconstruction by a language model."""
