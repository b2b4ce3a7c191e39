"""Corpora that veilcheck builds itself: the demo's, and the reconstruction paper's three."""
