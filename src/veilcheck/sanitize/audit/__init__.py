"""Tests of a mechanism against its own claim."""
