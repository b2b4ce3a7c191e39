"""A record's values, each in one spelling whichever format it came from or goes to."""

import datetime
import json
import math
import re
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from veilcheck.corpus.source import fold

_NOBODY = re.compile(
    r"[\[(<]?(?:deleted|removed|redacted|anonymous|anonymized|anon|unknown|unspecified|undefined|n/a|no author)"
    r"(?:[ _-](?:user|account|author|sender))?[\])>]?|[\[(<](?:none|null|blank|empty)[\])>]|#n/a|<na>|[-–—?]+",
    re.IGNORECASE,
)
_MISSING = ("NA", "NaN", "nan", "None", "NULL", "null", r"\N")
"""As programs spell them. Nan, Na and Null are names."""


def names_nobody(author: str) -> bool:
    """Whether this stands where a site or an export has no author, as `[deleted]` does. Many people share it."""
    return author in _MISSING or _NOBODY.fullmatch(author) is not None


def as_text(value: Any) -> str:
    """A value as a CSV file would hold it: 4.0 is "4", as in a spreadsheet, and a missing value is empty."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            return "" if math.isnan(value) else repr(value).removesuffix(".0")
        case bytes():
            return value.decode("utf-8", "surrogateescape")
        case datetime.datetime():
            return str(value).removesuffix(" 00:00:00")
        case dict() | list() | tuple():
            return json.dumps(value, ensure_ascii=False, default=as_text)
    return str(value)


class Field(NamedTuple):
    """Where a record holds a value. A nested one has a dotted name, such as user.bio."""

    name: str
    holder: dict[str, Any]
    key: str

    @property
    def value(self) -> Any:
        return self.holder[self.key]


def fields(values: dict[str, Any], whole: Container[str] = (), prefix: str = "") -> Iterator[Field]:
    """A record's values, those of nested objects too. An object whose folded name is in `whole` stays one value."""
    for key, value in values.items():
        if isinstance(value, dict) and fold(f"{prefix}{key}") not in whole:
            yield from fields(value, whole, f"{prefix}{key}.")
        else:
            yield Field(f"{prefix}{key}", values, key)
