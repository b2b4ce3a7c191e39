"""Selectors, which pick cells for `exclude` and summary rows for `thresholds`."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BeforeValidator

from veilcheck.base.settings import format_epsilon


def _spell(given: Any) -> Any:
    """Give every axis a list of values, spelled as paths and summaries spell them."""
    if not isinstance(given, dict):
        return given
    spelled = {}
    for axis, values in given.items():
        values = values if isinstance(values, list | tuple) else [values]
        if not values or any(isinstance(value, dict | list | None) for value in values):
            raise ValueError(f'"{axis}" needs a value, or a list of values.')
        spelled[axis] = tuple(_spell_value(axis, value) for value in values)
    return spelled


def _spell_value(axis: str, value: Any) -> str:
    if axis == "epsilon":
        with suppress(ValueError):
            return format_epsilon(float(value))
    return str(value)


Selector = Annotated[dict[str, tuple[str, ...]], BeforeValidator(_spell)]


def selects(selector: Selector, key: Mapping[str, str]) -> bool:
    """Whether `key` has every axis of the selector, each at one of its values."""
    return all(key.get(axis) in values for axis, values in selector.items())


def spell(selector: Selector) -> str:
    return "{" + ", ".join(f"{axis}: {' or '.join(values)}" for axis, values in selector.items()) + "}"
