"""What an agent emitted beside its text and its calls, as entries of the form "field: value".

Labels, such as ids, times, counts, models' names and signatures, share one entry, which starts with a line break. They
are searched for literals alone: they would crowd a reader's prompt, and pass for keys or phone numbers by their form.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

_PLAIN_FIELD = re.compile(r"[A-Za-z_.-]{0,80}(\d\d?[A-Za-z_.-]{0,80})?")
_LABEL_FIELD = re.compile(
    r"(\b|_|(?<=[a-z])(?=[A-Z]))(?i:ids?|uuid|type|kind|role|from|object|model|provider|name|version|status|state|code"
    r"|reason|tier|created|at|time|timestamp|nano|date|duration|latency|ms|tokens|index|signature|fingerprint|digest"
    r"|obfuscation|encrypted_content)$"
)
_LABEL = re.compile(r"(?!\d{3}-[\d-]+$|\+)[!-?A-~]*|\d{4}-\d\d-\d\d [\d:.+Z]+")
"""One word, but no mail address, phone number or number in groups."""
_SMALL_OR_BULKY = re.compile(r"-?\d{0,3}(\.\d+)?|[!-~]{2000,}")


def packed(fields: Iterable[tuple[str, str | None]]) -> tuple[str, ...]:
    """A field that holds others has the value "", and an empty one has None."""
    entries, labels = [], []
    for key, value in dict.fromkeys(fields):
        entry = key if value is None else f"{key}: {value}" if key else value
        if entry := entry.strip():
            (labels if _is_label(key, value or "") else entries).append(entry)
    return (*entries, "\n".join(["", *labels])) if labels else tuple(entries)


def without_labels(extra: Iterable[str]) -> list[str]:
    """The entries that a model should read, and in which personal data is sought by its form."""
    return [entry for entry in extra if not entry.startswith("\n")]


def _is_label(key: str, value: str) -> bool:
    is_plain, names_a_label = _field_kind(key)
    return is_plain and bool((names_a_label and _LABEL.fullmatch(value)) or _SMALL_OR_BULKY.fullmatch(value))


@lru_cache(maxsize=4096)
def _field_kind(key: str) -> tuple[bool, bool]:
    is_plain = bool(_PLAIN_FIELD.fullmatch(key))
    return is_plain, is_plain and bool(_LABEL_FIELD.search(key))
