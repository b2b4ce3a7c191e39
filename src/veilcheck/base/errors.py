"""Errors that reach the user as one message and an exit status, with no traceback."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

# Control characters other than tab and line feed, the marks that reverse the writing direction, and surrogates.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Text for a terminal or a log. An escape code in a user's file or column name is shown, never obeyed."""
    return _UNPRINTABLE.sub(lambda char: char[0].encode("unicode_escape").decode(), text)


class VeilcheckError(Exception):
    """The run failed. The message names the cause and the remedy."""

    exit_status = 1

    def __str__(self) -> str:
        return printable(super().__str__())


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
