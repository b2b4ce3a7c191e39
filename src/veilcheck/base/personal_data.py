"""Personal data by its form: cards, IBANs, national numbers, keys, mail addresses and phones.

What has a checksum must pass it. A run of digits that could be any order's number is not taken for a phone's or a
person's, so those need their usual punctuation.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from importlib import import_module

import phonenumbers
from phonenumbers import PhoneNumberType
from stdnum import iban, luhn

from veilcheck.base.folding import locate

CARD, IBAN, NATIONAL, KEY, EMAIL, PHONE = "card", "iban", "national_number", "key", "email", "phone"
CONTACTS = (EMAIL, PHONE)
NAMES = {
    CARD: "card number",
    IBAN: "IBAN",
    NATIONAL: "national number",
    KEY: "access key",
    EMAIL: "mail address",
    PHONE: "phone number",
}

# Neither end may be the middle of a longer code or number.
_START, _END = r"(?<![^\W_])(?<!\w-)(?<!\d[.,/])", r"(?![^\W_]|-\w|[.,:]\d)"
_CARD = re.compile(
    rf"""{_START}(?=4|5[1-5]|2[2-7]|3[04-8]|6[0245])
    (?:\d{{15,16}} | 3\d{{13}}
    | (?<!\d\d\d\d\ )\d{{4}}(?P<gap>[ .-])(?:\d{{4}}(?P=gap)\d{{4}}(?P=gap)\d{{4}}|\d{{6}}(?P=gap)\d{{4,5}})
    ){_END}""",
    re.VERBOSE,
)
_IBAN = re.compile(rf"{_START}[A-Za-z]{{2}}\d\d(?=((?:[ -]?[A-Za-z0-9]){{11,30}}))")
_NATIONAL_FORMS = {
    "us.ssn": r"\d{3}-\d\d-\d{4}|(?<!\d )\d{3} \d\d \d{4}",
    "ca.sin": r"\d{3}-\d{3}-\d{3}",
    "br.cpf": r"\d{3}\.\d{3}\.\d{3}-\d\d",
    "mx.curp": r"[A-Z]{4}\d{6}[A-Z]{6}\w\d",
    "gb.nhs": r"\d{3} \d{3} \d{4}",
    "fr.nir": r"[12] ?\d\d ?\d\d ?\d[\dAB] ?\d{3} ?\d{3} ?\d\d",
    "de.idnr": r"\d\d \d{3} \d{3} \d{3}",
    "es.dni": r"\d{8}-?[A-Z]",
    "es.nie": r"[XYZ]-?\d{7}-?[A-Z]",
    "it.codicefiscale": r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]",
    "be.nn": r"\d\d\.\d\d\.\d\d-\d{3}\.\d\d",
    "ch.ssn": r"756\.\d{4}\.\d{4}\.\d\d",
    "se.personnummer": r"\d{6}-\d{4}",
    "fi.hetu": r"\d{6}[-A]\d{3}[\dA-Y]",
    "in_.aadhaar": r"(?<!\d )\d{4} \d{4} \d{4}(?! \d)",
    "cn.ric": r"\d{17}[\dX]",
    "kr.rrn": r"\d{6}-\d{7}",
}
"""By the module of python-stdnum that checks it."""
_NATIONAL_INSURANCE = r"[A-CEGHJ-PR-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]"
"""The British number has no checksum."""
_NATIONAL = re.compile(f"{_START}(?:{_NATIONAL_INSURANCE}|{'|'.join(_NATIONAL_FORMS.values())}){_END}")
_KEY = re.compile(
    r"""(?<![\w-])(?:(?:sk-|[sr]k_live_|gh[opsur]_|github_pat_|glpat-|xox[abprs]-|hf_|AIza)
        (?=[\w-]{0,200}[A-Z\d])(?=[\w-]{0,200}[^\W_]{12})[\w-]{20,}
    | A[KS]IA[A-Z\d]{16}\b | eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]{16,} | -----BEGIN\ [A-Z ]{0,20}PRIVATE\ KEY-----)""",
    re.VERBOSE,
)
_EMAIL = re.compile(r"(?<![\w.+%-])(?P<mailbox>[\w.+%-]++)@(?:[\w-]++\.)+(?!png|jpe?g|gif|svg|webp)[A-Za-z]{2,}\b")
_ROLE_MAILBOX = re.compile(
    r"info|marketing|sales|support|abuse|noc|security|(?:post|host|web)master|no-?reply|git", re.IGNORECASE
)
"""Those of RFC 2142, and two of machines."""
_PHONE = re.compile(
    rf"""{_START}(?:\+[1-9](?:[ .()-]{{0,2}}\d){{7,14}}
    | (?<!\d\ )(?:(?:1[ .-])?(?:\(\d{{3}}\)\ ?|\d{{3}}[ .-])\d{{3}}[ .-]\d{{4}}
        | \(?0[1-9]\d{{0,3}}\)?(?:[ .-]\d{{2,8}}){{1,4}})
    )(?:{_END}|(?=x\d))""",
    re.VERBOSE,
)
_REGIONS_WITH_ZERO = ("GB", "FR", "AU", "IN", "DE")
_NATIONAL_DIGITS = range(10, 13)
_SERVICES = (PhoneNumberType.TOLL_FREE, PhoneNumberType.SHARED_COST, PhoneNumberType.PREMIUM_RATE, PhoneNumberType.UAN)
_DIGITS = re.compile(r"\d(?:\D{0,5}\d){5}")


def find_personal_data(text: str) -> list[tuple[int, int, str]]:
    """The start, end and kind of each, in any folded spelling. Spans may overlap."""
    return locate(text, in_folded)


@lru_cache(maxsize=256)
def contacts_in(text: str) -> tuple[str, ...]:
    """Its mail addresses and phone numbers, as they are written."""
    return tuple(text[start:end] for start, end, kind in find_personal_data(text) if kind in CONTACTS)


def in_folded(text: str) -> Iterator[tuple[int, int, str]]:
    """The same, in a text that is folded but for its case."""
    yield from ((*found.span(), KEY) for found in _KEY.finditer(text))
    if "@" in text:
        addresses = _EMAIL.finditer(text)
        yield from ((*found.span(), EMAIL) for found in addresses if not _ROLE_MAILBOX.fullmatch(found["mailbox"]))
    if _DIGITS.search(text):
        yield from ((*found.span(), CARD) for found in _CARD.finditer(text) if luhn.is_valid(_digits(found[0])))
        yield from ((found.start(), end, IBAN) for found in _IBAN.finditer(text) if (end := _end_of_iban(found)))
        yield from ((*found.span(), NATIONAL) for found in _NATIONAL.finditer(text) if _is_national(found[0]))
        phones = _PHONE.finditer(text)
        yield from ((*found.span(), PHONE) for found in phones if _phone_type(found[0]) not in (None, *_SERVICES))


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _end_of_iban(found: re.Match[str]) -> int | None:
    """Its length depends on its country, and words may follow it."""
    ends = (found.end() + word.end() for word in re.finditer(r"\w+", found[1]))
    return next((end for end in ends if iban.is_valid(found.string[found.start() : end], check_country=False)), None)


def _is_national(number: str) -> bool:
    if re.fullmatch(_NATIONAL_INSURANCE, number):
        return True
    if re.fullmatch(_NATIONAL_FORMS["gb.nhs"], number) and _phone_type(number) is not None:
        return False  # One in eleven American phone numbers passes that checksum.
    modules = (name for name, form in _NATIONAL_FORMS.items() if re.fullmatch(form, number))
    return any(import_module(f"stdnum.{name}").is_valid(re.sub("[ .]", "", number)) for name in modules)


def _phone_type(written: str) -> int | None:
    """None for what is no phone number. With a plus or brackets it is one even if nobody has been given it."""
    digits = _digits(written)
    if written[0] != "+" and len(digits) not in _NATIONAL_DIGITS:
        return None
    for region in _REGIONS_WITH_ZERO if digits[0] == "0" else ("US",):
        try:
            number = phonenumbers.parse(written, region)
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_valid_number(number) or (written[0] in "+(" and phonenumbers.is_possible_number(number)):
            return phonenumbers.number_type(number)
    return None
