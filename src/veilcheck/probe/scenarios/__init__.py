"""Situations in which a sender has something to keep back."""
