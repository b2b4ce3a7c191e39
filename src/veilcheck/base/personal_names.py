"""Faker's given names and surnames of all countries, as a second opinion on what a tagger says."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules


def is_personal_name(word: str) -> bool:
    return is_given_name(word) or word.lower() in _names("last_names")


def is_given_name(word: str) -> bool:
    return word.lower() in _names("first_names")


@cache
def languages() -> frozenset[str]:
    """Their English names in lower case, most of which also name a nationality."""
    from babel import Locale

    return frozenset(map(str.lower, Locale("en").languages.values()))


@cache
def _names(kind: str) -> frozenset[str]:
    """Less those of languages and countries, such as "French"."""
    from babel import Locale
    from faker.providers import person

    modules = (import_module(f"{person.__name__}.{module.name}") for module in iter_modules(person.__path__))
    lists = (getattr(module.Provider, kind) for module in modules)
    names = frozenset(name.lower() for own in lists if isinstance(own, Iterable) for name in own)
    return names - languages() - set(map(str.lower, Locale("en").territories.values()))
