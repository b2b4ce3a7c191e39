"""One spelling for a value, whichever format it came from or goes to."""

import datetime
import json
import math
from typing import Any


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


def mend(text: str) -> str:
    """Text that can be saved. Half of an emoji, left by a program that cut a string, becomes U+FFFD."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
