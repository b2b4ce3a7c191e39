"""Dates and amounts in folded text, whatever their notation. Each comes with its start and end."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import product

from babel.dates import get_month_names

from veilcheck.base.folding import fold

_LANGUAGES = "en de fr es pt it nl sv da nb fi pl cs ro hu el tr ru uk id ar he hi"
_DAY = r"(?P<day>\d\d?)[^\W\d]{0,2}"
_MONTH = r"(?P<month>[^\W\d_]{2,12})"
_YEAR = r"(?P<year>\d{4})"
_YEAR_LAST = (
    r"(?<!\d[-/.])(?P<{}>\d\d?)(?P<mark>[-/.] ?| )(?P<{}>\d\d?)(?P=mark)(?P<year>\d{{4}}|(?<! )\d\d(?![-/.]\d))"
)
_GAP = r"[\W_]{0,4}"
_LINK = rf"{_GAP}(?:[^\W\d]{{2,3}}\ )??"
"""With room for a short word, as in "22nd of January" and "22 de enero de 1943"."""
_DATES = [
    re.compile(rf"(?<!\d){form}(?!\d)")
    for form in (
        rf"{_YEAR}(?:[-/.年년] ?| )(?P<month>\d\d?)(?:[-/.月월] ?| )(?P<day>\d\d?)",
        _YEAR_LAST.format("day", "month"),
        _YEAR_LAST.format("month", "day"),
        rf"{_DAY}[\W_]{{1,4}}(?:[^\W\d]{{2}} )?{_MONTH}{_LINK}{_YEAR}",
        rf"(?P<day>\d\d?)(?P<mark>[-/]?){_MONTH}(?P=mark)(?P<year>\d{{4}}|\d\d)",
        rf"\b{_MONTH}{_GAP}{_DAY}[\W_]{{1,4}}{_YEAR}",
        rf"{_YEAR}{_GAP}{_MONTH}{_GAP}(?P<day>\d\d?)",
    )
]
_MAY_HOLD_A_DATE = re.compile(r"\d{4}|\d[-/.]?\w{1,12}[-/.]\d\d|\d[^\W\d]{3}\d\d")
_SCALES = {"k": 1000, "thousand": 1000, "m": 10**6, "million": 10**6, "bn": 10**9, "billion": 10**9}
_AMOUNT = re.compile(
    rf"""(?=\d)(?<!\d)(?<!\d[-.,:/])
    (?P<whole>\d{{1,3}}(?P<mark>[,.'\ _])\d{{3}}(?:(?P=mark)\d{{3}}){{0,4}}
        | \d\d?(?:,\d\d){{1,3}},\d{{3}} | \d{{1,15}})
    (?:[.,](?P<cents>\d{{1,2}}))?(?![-.,:/]?\d)(?:\ ?(?P<scale>{"|".join(_SCALES)})\b)?""",
    re.VERBOSE | re.IGNORECASE,
)


def find_dates(text: str) -> Iterator[tuple[int, int, date]]:
    """Those with a day, a month and a year. "03/04/87" is each of the four dates that it may mean."""
    if not _MAY_HOLD_A_DATE.search(text):
        return
    for pattern in _DATES:
        for found in pattern.finditer(text):
            month, year = found["month"], int(found["year"])
            months = {int(month)} if month.isdigit() else _months().get(month.casefold(), set())
            for each in product((year,) if len(found["year"]) == 4 else (1900 + year, 2000 + year), months):
                with suppress(ValueError):
                    yield *found.span(), date(*each, int(found["day"]))


def find_amounts(text: str) -> Iterator[tuple[int, int, Decimal]]:
    """48,250.00 is 48 250, and 62,000 is 62k."""
    for found in _AMOUNT.finditer(text):
        whole = re.sub(r"\D", "", found["whole"])
        yield *found.span(), Decimal(f"{whole}.{found['cents'] or 0}") * _SCALES.get((found["scale"] or "").lower(), 1)


@cache
def _months() -> dict[str, set[int]]:
    months = defaultdict(set)
    for language in _LANGUAGES.split():
        for names in (get_month_names("wide", locale=language), get_month_names("abbreviated", locale=language)):
            for number, name in names.items():
                months[fold(name).rstrip(".")].add(number)
    return dict(months)
