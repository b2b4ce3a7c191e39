"""The control of the `identifiers` group: whether its finder sees names that are planted in the user's own texts."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from veilcheck.base import any_case
from veilcheck.base.entities import NAME_KINDS, Span

LEAST_FOUND = 0.8
_FEWEST, _MOST, _PER_TEXT = 30, 100, 3
_MOST_MARKED = 1 / 3
_CONTEXT = 10
"""Words on each side of a planted name."""
_NAMES = {
    "LATIN": (
        "Maria James Priya Wei Fatima Olga Kwame Diego Yuki Liam Aisha Tomasz Ingrid Chloe Omar Grace Mehmet Zoë Frank",
        "Okafor Nguyen Kowalski Patel Schneider García Haddad Lindqvist Baker Yamamoto O'Brien Petrov Chen Dubois "
        "Mensah Young Ferreira Yilmaz Whitfield Cohen Novák Park Abdullah",
    ),
    "CYRILLIC": ("Ольга Иван Дарья Тимур Оксана", "Шевченко Ким Бондарь Черных Мельник Гусейнов Ткаченко"),
    "GREEK": ("Ελένη Νίκος Μαρία Γιώργος Σοφία", "Νικολάου Γεωργίου Οικονόμου Δημητρίου Ιωάννου Αντωνίου Χρήστου"),
}
"""Given names and surnames by script, common and rare. Some are ordinary words too."""


class Plant(NamedTuple):
    text: str
    start: int
    end: int


def share_found(texts: Sequence[str]) -> float:
    """The share of planted names that the finder sees. In a script that we have no names for, it sees none."""
    texts = [text for text in texts if any(map(str.isalpha, text))]
    if not texts:
        return 0.0
    generator = np.random.default_rng(0)
    count = int(np.clip(_PER_TEXT * len(texts), _FEWEST, _MOST))
    chosen = np.resize(generator.permutation(len(texts)), count)
    plants = [plant for place in chosen if (plant := _plant(texts[place], generator))]
    found = any_case.find_in_any_case([plant.text for plant in plants])
    return sum(map(_is_found, plants, found)) / count


def _plant(text: str, generator: np.random.Generator) -> Plant | None:
    """A passage with a name between two of its words, in its script and case, and with no cue such as a title."""
    words = text.split()
    at = int(generator.integers(len(words) + 1))
    before, after = words[max(0, at - _CONTEXT) : at], words[at : at + _CONTEXT]
    script = _script("".join(before + after)) or _script(text)
    if script not in _NAMES:
        return None
    given, surname = (str(generator.choice(names.split())) for names in _NAMES[script])
    name = str(generator.choice([given, surname, f"{given} {surname}"]))
    name = {"lower": name.lower(), "upper": name.upper()}.get(any_case.case_of(text), name)
    start = sum(len(word) + 1 for word in before)
    return Plant(" ".join([*before, name, *after]), start, start + len(name))


def _script(text: str) -> str:
    """That of most letters."""
    scripts = Counter(unicodedata.name(letter, "?").split()[0] for letter in text if letter.isalpha())
    return max(scripts, key=scripts.__getitem__, default="")


def _is_found(plant: Plant, spans: Sequence[Span]) -> bool:
    """All of the name, and apart from its passage. In a language that it cannot read, the finder marks any word."""
    words = {word.start() for word in any_case.WORD.finditer(plant.text)}
    own = {start for start in words if plant.start <= start < plant.end}
    names = [span for span in spans if span.kind in NAME_KINDS]
    marked = {start for start in words if any(span.start <= start < span.end for span in names)}
    others = words - own
    return own <= marked and len(marked & others) <= max(2, _MOST_MARKED * len(others))
