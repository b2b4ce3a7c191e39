from faker import Faker

from veilcheck.sanitize.document.surrogate import _Surrogates


def test_accents_make_no_new_person_but_another_script_does_as_seeded_text_requires():
    faker, names = Faker("en_US"), ["José", "JOSE", "Tom", "Том"]
    faker.seed_instance(0)
    surrogates = _Surrogates(faker, names, shift=str)
    accented, plain, latin, cyrillic = (surrogates.replace(name, "person").lower() for name in names)
    assert accented == plain and latin != cyrillic
