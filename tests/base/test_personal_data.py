"""Faker and libphonenumber's own examples give the numbers."""

import phonenumbers
import pytest
from faker import Faker

from veilcheck.base.personal_data import find_personal_data


def found(text):
    return {(text[start:end], kind) for start, end, kind in find_personal_data(text)}


def faked(locale, provider, *arguments):
    faker = Faker(locale)
    faker.seed_instance(0)
    return [str(getattr(faker, provider)(*arguments)) for _ in range(30)]


@pytest.mark.parametrize(
    ("kind", "source"),
    [
        *(("card", ("en_US", "credit_card_number", brand)) for brand in ("visa16", "mastercard", "amex", "diners")),
        *(("iban", (locale, "iban")) for locale in ("en_GB", "de_DE", "fr_FR")),
        *(("national_number", (locale, "ssn")) for locale in ("en_US", "it_IT", "fr_FR", "fi_FI", "sv_SE", "fr_CH")),
        ("national_number", ("pt_BR", "cpf")),
        ("national_number", ("es_ES", "nif")),
        ("email", ("en_US", "email")),
    ],
)
def test_personal_data_is_found_with_its_kind_and_span(kind, source):
    for value in faked(*source):
        assert (value, kind) in found(f"Café: it is {value} and so on.")


@pytest.mark.parametrize("region", ["US", "GB", "DE", "FR", "IN", "BR", "JP", "NG"])
def test_a_mobile_number_is_personal_and_a_free_one_is_not(region):
    kinds = (phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.TOLL_FREE)
    numbers = (phonenumbers.example_number_for_type(region, kind) for kind in kinds)
    mobile, free = (phonenumbers.format_number(each, phonenumbers.PhoneNumberFormat.INTERNATIONAL) for each in numbers)
    assert found(f"Ring {mobile}, or {free}.") == {(mobile, "phone")}


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ("4111 1111 1111 1111", "card"),
        ("４１１１-１１１１-１１１１-１１１１", "card"),
        ("NDExMSAxMTExIDExMTEgMTExMQ==", "card"),
        ("GB29 NWBK 6016 1331 9268 19", "iban"),
        ("AB 12 34 56 C", "national_number"),
        ("(415) 555-0132", "phone"),
        ("020 7946 0018", "phone"),
        ("ana.b%40example.org", "email"),
        ("AKIA" + "IOSFODNN7EXAMPLE", "key"),
        ("sk-proj-" + "a1B2c3D4" * 4, "key"),
    ],
)
def test_it_is_found_in_groups_and_in_disguise(written, kind):
    assert (written, kind) in found(f"Use {written} now")


@pytest.mark.parametrize(
    "provider", ["uuid4", "sha1", "isbn13", "ean13", "ipv4", "iso8601", "unix_time", "pricetag", "user_agent"]
)
def test_other_codes_and_numbers_are_no_personal_data(provider):
    assert not found(", ".join(faked("en_US", provider)))


@pytest.mark.parametrize(
    "text",
    ["4111 1111 1111 1112", "GB28 NWBK 6016 1331 9268 19", "000-12-3456", "support@example.org", "logo@2x.png"],
)
def test_a_wrong_checksum_or_a_firms_mailbox_is_no_personal_data(text):
    assert not found(text)
