"""How much text fits, so that a study of many cells still gives a file that can be mailed."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from veilcheck.base.settings import NONE
from veilcheck.verdict.row import Key

_LONGEST, _SHORTEST = 6000, 400

Payload = dict[str, Any]


@dataclass(frozen=True)
class SizeBudget:
    """How many examples to show, and how many characters of each text."""

    examples: int
    characters: int

    def clip(self, text: str) -> str:
        return text if len(text) <= self.characters else f"{text[: self.characters]} […]"


def to_json(payload: Any) -> str:
    """JSON that cannot end the script element that holds it."""
    return htmlsafe_json_dumps(payload, dumps=json.dumps, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def fit(
    build: Callable[[SizeBudget], Payload], examples: int, most_bytes: int, most_examples: int | None = None
) -> Payload:
    """Build a viewer's data: whole if it fits, else with shorter texts, and then with fewer examples."""
    size = SizeBudget(most_examples or examples, _LONGEST)
    while (length := len(to_json(payload := build(size)).encode())) > most_bytes and size != SizeBudget(1, _SHORTEST):
        if size.characters > _SHORTEST:
            size = SizeBudget(size.examples, max(_SHORTEST, size.characters // 2))
        else:
            size = SizeBudget(max(1, int(0.95 * size.examples * most_bytes / length)), _SHORTEST)
    notes = []
    if size.examples < examples:
        notes.append("To keep this file small, it shows fewer examples than the study asks for.")
    if size.characters < _LONGEST:
        notes.append(f"Texts are cut at {size.characters:,} characters, where you see […].")
    return {**payload, "note": " ".join(notes)}


def axes(keys: Iterable[Key], columns: Sequence[str]) -> list[tuple[str, list[str]]]:
    """The columns that offer a choice, with their values."""
    keys = list(keys)

    def order(value: str, column: str) -> tuple[bool, float, str]:
        return value != NONE, float(value) if column == "epsilon" and value != NONE else 0, value

    choices = {column: {key[column] for key in keys if column in key} for column in columns}
    return [
        (column, [value for *_, value in sorted(order(value, column) for value in values)])
        for column, values in choices.items()
        if len(values) > 1
    ]
