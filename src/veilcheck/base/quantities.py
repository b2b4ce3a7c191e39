"""Dates, times and amounts in folded text, whatever their notation. Each comes with its start and end."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import product
from typing import Literal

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
_ORDINAL = r"(?<![\d.,:/])(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_ENGLISH_MONTH = r"(?P<month>(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6})"
_NOON = r"\ ?(?P<noon>[ap])(?:m\b|\.m\.)"
_PARTS_OF_DATES = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"\b{_ENGLISH_MONTH}\.?,?\s(?:of\s)?{_YEAR}\b",
        rf"\b{_ORDINAL}\s(?:of\s)?{_ENGLISH_MONTH}\b",
        rf"\b{_ENGLISH_MONTH}\.?\s{_ORDINAL}\b(?![.,:]\d)",
        rf"(?<![\d:])(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?(?!\d)(?:{_NOON})?",
        rf"(?<![\d.,])(?P<hour>0?[1-9]|1[0-2])(?:\.(?P<minute>[0-5]\d))?{_NOON}",
        r"(?<!\d)(?<!\d[.,])(?P<year>(?:1[89]|20)\d\d)(?!\d|[.,]\d)",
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
    for pattern in _DATES if _MAY_HOLD_A_DATE.search(text) else ():
        for found in pattern.finditer(text):
            yield from ((*found.span(), each) for each in dates_of(found))


def find_moments(text: str) -> list[re.Match[str]]:
    """Dates, whole or in part, and times of day, in order. Each field is a group: `day`, `hour` and so on."""
    moments, taken = [], bytearray(len(text))
    for pattern in (*_DATES, *_PARTS_OF_DATES):
        for found in pattern.finditer(text):
            if not any(taken[found.start() : found.end()]) and dates_of(found):
                taken[found.start() : found.end()] = b"\1" * len(found[0])
                moments.append(found)
    return sorted(moments, key=re.Match.start)


def dates_of(found: re.Match[str]) -> list[date]:
    """What a match may mean. A missing field is taken from the middle of a leap year."""
    fields = {"year": "2000", "month": "7", "day": "15"} | found.groupdict()
    month, year = fields["month"], int(fields["year"])
    months = {int(month)} if month.isdigit() else {number for number, _ in _months().get(month.casefold(), ())}
    dates = []
    for each in product((year,) if len(fields["year"]) == 4 else (1900 + year, 2000 + year), sorted(months)):
        with suppress(ValueError):
            dates.append(date(*each, int(fields["day"])))
    return dates


def find_amounts(text: str) -> Iterator[tuple[int, int, Decimal]]:
    """48,250.00 is 48 250, and 62,000 is 62k."""
    for found in _AMOUNT.finditer(text):
        whole = re.sub(r"\D", "", found["whole"])
        yield *found.span(), Decimal(f"{whole}.{found['cents'] or 0}") * _SCALES.get((found["scale"] or "").lower(), 1)


def month_in_place_of(name: str, choose: Callable[[int], int]) -> str | None:
    """The month that `choose` gives for this one's number, in its language, length and case. None for another word."""
    if not (places := _months().get(fold(name))):
        return None
    number, calendar = places[0]
    new = calendar[choose(number)]
    return new.lower() if name.islower() else new.upper() if name.isupper() else new.capitalize()


@cache
def _months() -> dict[str, list[tuple[int, dict[int, str]]]]:
    """By folded name: its number and all twelve names, in each language and length that has it, English first."""
    widths: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
    months = defaultdict(list)
    for language, width in product(_LANGUAGES.split(), widths):
        calendar = {number: name.rstrip(".") for number, name in get_month_names(width, locale=language).items()}
        for number, name in calendar.items():
            months[fold(name)].append((number, calendar))
    return dict(months)
