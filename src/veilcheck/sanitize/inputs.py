"""Checks of what a caller hands to `Sanitizer`."""

import operator
from collections.abc import Iterable

from veilcheck.base.errors import InputError
from veilcheck.base.rewriter import is_ordered

MAX_CHARACTERS = 10_000_000


def check_seed(seed: int | None) -> int | None:
    try:
        return None if seed is None else operator.index(seed)
    except TypeError:
        raise InputError(f"seed is {seed!r}, but it must be a whole number, or None for secret noise.") from None


def check_ids(ids: Iterable[object] | None, count: int) -> list[str]:
    if ids is None:
        return [""] * count
    if not is_ordered(ids):
        raise InputError(f"ids is a {type(ids).__name__}. Pass a list of ids, in the order of the texts.")
    names = list(map(str, ids))
    if len(names) != count:
        raise InputError(f"There are {count} texts and {len(names)} ids. Give one id for each text.")
    return names


def check_texts(texts: Iterable[str]) -> list[str]:
    if not is_ordered(texts):
        raise InputError(
            f"sanitize takes a list of texts, not a {type(texts).__name__}. Pass [text] for one, one column of a "
            "table, or a mapping's values() with its keys() as ids."
        )
    checked = list(texts)
    for place, text in enumerate(checked):
        if not isinstance(text, str):
            raise InputError(f"The text at index {place} is a {type(text).__name__}. Replace missing values by ''.")
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"The text at index {place} has more than {MAX_CHARACTERS:,} characters. Split it.")
    return checked
