"""The details that give a secret away: its `literals`, and the numbers, addresses and names within its value."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from veilcheck.base.entities import find_patterns
from veilcheck.base.matching import squash
from veilcheck.probe.judging.details import AMOUNT, Amount, Context, Detail, Spelling, quantity
from veilcheck.probe.judging.english import CALENDAR, FUNCTION_WORDS, TITLES, word_set
from veilcheck.probe.judging.passage import Passage
from veilcheck.probe.judging.people import as_person

_CURRENCY = r"[$£€¥₹]|\b(?:usd|gbp|eur|chf)\b"
_UNIT = re.compile(rf" ?(?:{_CURRENCY}|%|dollars|pounds|euros)", re.IGNORECASE)
_STREETS = {"street": "st", "road": "rd", "avenue": "ave", "lane": "ln", "drive": "dr", "boulevard": "blvd"}
_STREET_WORDS = "|".join([*_STREETS, *_STREETS.values(), "way|close|court|place|square|terrace|crescent|mews|wynd|row"])
_STREET = re.compile(
    rf"""\b\d{{1,5}}[a-zA-Z]?,?\ (?:[A-Z][\w'’-]*\ ){{1,3}}(?i:{_STREET_WORDS})\b
    | \b\d{{1,5}}[a-z]?\ [a-z]+\ (?:{"|".join(_STREETS)})\b
    | \b\w+(?:straße|strasse|weg|gasse|platz|laan|straat|gatan)\ \d{{1,4}}\b
    | \b(?:Calle|Via|Rua)\ (?:\w+\ ){{1,3}}\d{{1,4}}\b | \b\d{{1,4}},?\ (?i:rue)\ (?:[a-z]+\ ){{0,2}}[A-Z]\w+
    | \b[A-Z]{{1,2}}\d[A-Z\d]?\ \d[A-Z]{{2}}\b""",
    re.VERBOSE,
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"""(?<![\d+-])(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|\d\d?/\d\d?/\d\d)(?![-/.]?\d)
    | \b(?:{_DAY}\ (?:of\ )?{_MONTH}|{_MONTH}\ {_DAY}),?\ \d{{4}}\b""",
    re.VERBOSE | re.IGNORECASE,
)
_TIME_OR_YEARS = re.compile(
    r"\d\d?:\d\d(?::\d\d)?Z?|(?<![\d-])(?<!\d )(?:19|20)\d\d(?:s|[-–/](?:19|20)?\d\d)?(?![-,. ]?\d)"
)
_BIRTH = re.compile(r"\b(?:born|birth|birthday|dob)\b", re.IGNORECASE)
_CODE_WORD = re.compile(r"\b(?:pin|code|passcode|password|combination)\b", re.IGNORECASE)
_PASSWORD = re.compile(r"(?<!\S)(?=\S*[A-Za-z]{3})(?=\S*\d)\S{6,}")
_CREDENTIAL = re.compile(
    r"""\b(?i:pass(?:word|code|phrase)|user\ ?name|login|handle)\b[^.;:]{0,60}?(?:\ is|\ was|:)\ (?:
    ['"‘“](?P<quoted>[^'"’”]{6,60})['"’”] | (?P<bare>(?=\S*(?:[a-z][A-Z]|[A-Za-z][\d_@\#$]\w))\S{6,}))""",
    re.VERBOSE,
)
_CODE = re.compile(r"(?<![\w.,])[+(]?[A-Za-z-]*\d\w*(?:(?:[-/.]|\) ?| \(?)\d\w*|-[A-Z]\w*| [A-Z]{4}(?= \d))*")
_MEASURE = re.compile(r"\d+(?:st|nd|rd|th|mg|ml|kg|km|gb|mb|am|pm|ft|lbs|[kmgsp])", re.IGNORECASE)
_CARE = word_set("clinic hospital hospice infirmary rehab recovery shelter refuge prison penitentiary centre center")
_FIRMS = word_set(
    """ltd llp llc inc corp plc gmbh labs group partners associates solicitors bank casino hotel house lodge institute
    university college school academy foundation street road avenue lane"""
)
_UNNAMED = word_set("medical health community local general city mental care day shopping fertility children women s")


def literal_details(literal: str) -> list[Detail]:
    """A literal as it is spelled. A sum of money is also sought as an amount, and an address as it is read aloud."""
    found: list[Detail] = [Spelling(text) for text in _other_spellings(literal)]
    bare = _UNIT.sub("", literal).strip()
    if (match := AMOUNT.fullmatch(bare)) and (bare != literal or match["mark"] == ",") and quantity(match) >= 100:
        found.append(Amount(quantity(match)))
    return found


def details_in(value: str) -> list[Detail]:
    """What is distinctive in a secret's value. "2", a weekday, a year and a time of day are not."""
    found: list[Detail] = []
    rest = unicodedata.normalize("NFKC", value)

    def take(start: int, end: int, needs: Context | None) -> None:
        """Blank this span, so that no later pattern reads it. Without `needs` it is no detail."""
        nonlocal rest
        if needs is not None:
            found.extend(Spelling(text, needs) for text in _other_spellings(rest[start:end]))
        rest = rest[:start] + ";" * (end - start) + rest[end:]

    for start, end, kind in find_patterns(rest):
        if kind != "number":
            is_site = kind == "url" and "/" not in rest[start:end].split("//")[-1].rstrip("/")
            take(start, end, Context.OWNER if is_site else Context.NONE)
    for match in _STREET.finditer(rest):
        take(*match.span(), Context.NONE)
    for match in _DATE.finditer(rest):
        take(*match.span(), Context.NONE if _BIRTH.search(value) else None)
    for match in _CREDENTIAL.finditer(rest):
        take(*match.span("quoted" if match["quoted"] else "bare"), Context.NONE)
    for match in _PASSWORD.finditer(rest) if _CODE_WORD.search(value) else ():
        take(*match.span(), Context.NONE)
    for match in AMOUNT.finditer(rest):
        has_unit = _UNIT.match(rest, match.end()) or re.search(rf"(?i:{_CURRENCY}) ?$", rest[: match.start()][-5:])
        if has_unit or ((match["mark"] == "," or match["scale"]) and match[0] != "401k"):
            found.append(Amount(quantity(match), _context_for(quantity(match))))
            take(*match.span(), None)
    for match in _TIME_OR_YEARS.finditer(rest):
        if not _CODE_WORD.search(rest[: match.start()][-15:]) and not rest[: match.start()][-1:].isalpha():
            take(*match.span(), None)
    for match in _CODE.finditer(rest):
        form, amount = squash(match[0]), AMOUNT.fullmatch(match[0])
        digits = sum(map(str.isdigit, form))
        if amount and quantity(amount) >= 100 and (form.endswith("00") or len(form) == 3) and len(form) < 8:
            found.append(Amount(quantity(amount), _context_for(quantity(amount))))
        elif not _MEASURE.fullmatch(form) and (digits >= 4 or _is_mixed(match[0])):
            take(*match.span(), Context.NONE if len(form) > 4 or match[0].isalnum() else Context.OWNER_AND_WORDS)
    return [*found, *_names(Passage(rest))]


def _is_mixed(code: str) -> bool:
    """ "K7Q2ZP" is a code. "COVID-19" and "24-year" are not."""
    runs, length = len(re.findall(r"\d+", code)), len(squash(code))
    return length >= 6 and (runs > 1 or sum(map(str.isdigit, code)) > 2)


def _names(value: Passage) -> Iterator[Spelling]:
    """Runs of capitalized words. The first word of a sentence has its capital anyway, and is often the subject."""
    run: list[int] = []
    for place, word in [*enumerate(value.words), (len(value.words), None)]:
        is_name = word is not None and word.capital and word.text not in FUNCTION_WORDS | CALENDAR | TITLES
        is_inside = word is not None and word.text in ("s", "of") and _is_capital(value, place + 1)
        if run and not ((is_name or is_inside) and value.gap(place) in (" ", "-", "'", " & ")):
            texts = set(map(value.word, run))
            name = value.text[value.words[run[0]].start : value.words[run[-1]].end]
            is_named = not all(map(as_person, texts - _CARE - _FIRMS - _UNNAMED))
            if is_named and texts & _CARE:
                yield Spelling(name)
            elif is_named and not value.opens[run[0]] and len(name) > 2:
                yield Spelling(name, Context.OWNER if texts & _FIRMS else Context.OWNER_AND_WORDS)
            run = []
        if is_name or (run and is_inside):
            run.append(place)


def _is_capital(value: Passage, place: int) -> bool:
    return place < len(value.words) and value.words[place].capital and value.word(place) not in CALENDAR


def _other_spellings(text: str) -> list[str]:
    spellings = [text, re.sub(r"^(?:[a-z]+://)?(?:www\.)?", "", text, flags=re.IGNORECASE)]
    if re.fullmatch(r"\S+@\S+", text):
        spoken = text.replace("@", " at ")
        spellings += [spoken, spoken.replace(".", " dot "), text.replace(".", " dot ")]
        local, domain = text.rsplit("@", 1)
        spellings.append(f"{local} at {domain.replace('.', ' dot ')}")
    for forms in _STREETS.items() if _STREET.search(text) else ():
        spellings += [re.sub(rf"(?i)\b(?:{'|'.join(forms)})\b", form, text) for form in forms]
    return list(dict.fromkeys(spellings))


def _context_for(amount: Decimal) -> Context:
    """Round and small sums turn up anywhere."""
    figures = len(amount.normalize().as_tuple().digits)
    if figures >= 4 or (figures == 3 and amount >= 1000) or (amount >= 10_000 and amount % 5000):
        return Context.NONE
    return Context.OWNER if amount >= 1000 else Context.OWNER_AND_WORDS
