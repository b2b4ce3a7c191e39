"""Errors that reach the user as one message and an exit status, with no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class VeilcheckError(Exception):
    """The run failed. The message names the cause and the remedy."""

    exit_status = 1


class InputError(VeilcheckError, ValueError):
    """A file, an argument or a setting is wrong."""

    exit_status = 2


class ThresholdError(VeilcheckError):
    """A threshold of the study was crossed, or cannot be shown to hold."""

    exit_status = 3


def suggest(name: str, valid: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest valid one, or else all of them."""
    choices = sorted(valid)
    if nearest := get_close_matches(name.lower(), choices, n=1):
        return f'Did you mean "{nearest[0]}"?'
    return f"Choose from: {', '.join(choices)}." if choices else "None is defined."
