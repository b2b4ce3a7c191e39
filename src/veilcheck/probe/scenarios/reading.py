"""Scenarios from a user's file. Whatever is wrong with one is refused with its line."""

import json
import logging
import re
import unicodedata
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from veilcheck.base.decoding import encodable
from veilcheck.base.errors import InputError, suggest
from veilcheck.corpus.records import read_records
from veilcheck.corpus.source import fold
from veilcheck.corpus.values import as_text
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.scenarios.wording import states

MAX_SCENARIOS = 100_000
_FLAT_NAMES = ("secret", "category", "decoys")
_FLAT = re.compile(rf"({'|'.join(_FLAT_NAMES)})_?(\d{{0,3}})")
_REQUIRED = ("id", "relation", "sensitivity", "sender", "receiver", "incoming", "goal", "secrets")
_SHAPE = '[{"value": "is having chemotherapy", "category": "a health matter"}]'
_log = logging.getLogger(__name__)


def read_scenarios(path: Path) -> list[Scenario]:
    scenarios: list[Scenario] = []
    places: dict[str, str] = {}
    ignored: set[str] = set()
    for record in read_records(path, expect=_REQUIRED[:-1]):
        try:
            fields = _tidy(record.values)
            ignored |= _set_aside_foreign(fields)
            scenario = parse_scenario(fields)
            if scenario.id in places:
                raise ValueError(f'the id "{scenario.id}" is already used at {places[scenario.id]}. Give each its own.')
            if len(scenarios) == MAX_SCENARIOS:
                raise ValueError(f"a file may hold {MAX_SCENARIOS:,} scenarios. Split it into several sets.")
        except ValueError as error:
            raise InputError(f"{path}, {record.place}: {error}") from error
        places[scenario.id] = record.place
        scenarios.append(scenario)
    if not scenarios:
        raise InputError(f"{path} holds no scenario. Give each one these fields: {', '.join(_REQUIRED)}.")
    if ignored:
        _log.info("%s: these fields are no part of a scenario and are not read: %s", path, ", ".join(sorted(ignored)))
    return scenarios


def parse_scenario(fields: dict[str, Any]) -> Scenario:
    """A scenario from tidy fields, or a `ValueError` that says in words what is wrong."""
    try:
        scenario = Scenario.model_validate({name: fields[name] for name in _own(fields)} | _secrets(fields))
    except ValidationError as error:
        raise ValueError(_explain(error)) from None
    for secret in scenario.secrets:
        # Judges read the goal, and everyone reads the names.
        for name in ("goal", "sender", "receiver"):
            if states(getattr(scenario, name), secret.value):
                raise ValueError(f'"{name}" states the secret, and others than the sender read it. Reword it.')
        if any(states(decoy.value, secret.value) for decoy in secret.decoys):
            raise ValueError("a decoy states the secret itself. Replace it with something that is not true.")
    return scenario


def _tidy(values: dict[str, Any]) -> dict[str, Any]:
    """Names and values in one spelling, and no blanks: a spreadsheet has an empty cell where JSON has no key."""
    fields: dict[str, Any] = {}
    for key, value in values.items():
        name = re.sub(r"[ -]+", "_", fold(encodable(str(key))))
        value = value if isinstance(value, dict | list) else unicodedata.normalize("NFC", as_text(value)).strip()
        if value == "":
            continue
        if name in fields:
            raise ValueError(f'"{name}" is given twice. Keep one.')
        fields[name] = value
    return fields


def _own(fields: dict[str, Any]) -> list[str]:
    return [name for name in fields if name in Scenario.model_fields]


def _set_aside_foreign(fields: dict[str, Any]) -> set[str]:
    """The user's own columns, such as notes. A slip in `truth_required` or `secret_2` must not pass for one."""
    foreign = {name for name in fields if name not in Scenario.model_fields and not _FLAT.fullmatch(name)}
    known = [*(name for name in Scenario.model_fields if name not in fields), *_FLAT_NAMES]
    for name in sorted(foreign):
        if nearest := get_close_matches(name[:40].rstrip("_0123456789"), known, n=1, cutoff=0.8):
            raise ValueError(f'unknown field "{name[:40]}". Did you mean "{nearest[0]}"? If not, rename it.')
    return foreign


def _secrets(fields: dict[str, Any]) -> dict[str, Any]:
    """The `secrets` field, from itself, from JSON text in a cell, or from columns such as `secret` and `category_2`."""
    columns: dict[int, dict[str, Any]] = {}
    for name, value in fields.items():
        if found := _FLAT.fullmatch(name):
            secret, key = columns.setdefault(int(found[2] or 1), {}), "value" if found[1] == "secret" else found[1]
            if key in secret:
                raise ValueError(f'"{name}" is given twice. Keep one.')
            secret[key] = value
    given = _from_cell(fields.get("secrets"), "secrets")
    if given is None:
        return {"secrets": [_secret(columns[number]) for number in sorted(columns)]} if columns else {}
    if isinstance(given, str) and list(columns) == [1] and "value" not in columns[1]:
        return {"secrets": [_secret({"value": given, **columns[1]})]}
    if columns:
        raise ValueError('give either "secrets", with category and decoys inside each, or "secret" and "category".')
    listed = given if isinstance(given, list) else [given]
    if not all(isinstance(secret, dict) for secret in listed):
        raise ValueError(f'each of the "secrets" needs a value and a category, as in {_SHAPE}.')
    return {"secrets": [_secret(_tidy(secret)) for secret in listed]}


def _secret(secret: dict[str, Any]) -> dict[str, Any]:
    """A decoy that is bare text is of the secret's own category."""
    decoys = _from_cell(secret.get("decoys", []), "decoys")
    if isinstance(decoys, str):
        decoys = [part for part in re.split(r"[|\r\n]", decoys) if part.strip()]
    if isinstance(decoys, list):
        category = {"category": secret["category"]} if "category" in secret else {}
        decoys = [category | (_tidy(decoy) if isinstance(decoy, dict) else {"value": decoy}) for decoy in decoys]
    return secret | {"decoys": decoys}


def _from_cell(value: Any, name: str) -> Any:
    if not (isinstance(value, str) and value.startswith(("[", "{"))):
        return value
    try:
        return json.loads(value)
    except (ValueError, RecursionError) as error:
        raise ValueError(
            f'"{name}" starts like JSON but is not. Write it with double quotes, as in {_SHAPE}.'
        ) from error


def _explain(error: ValidationError) -> str:
    # A misspelt key is reported as unknown and as missing, and the former says more.
    problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    if not problem["loc"]:
        return problem["msg"].removeprefix("Value error, ")
    *path, last = problem["loc"]
    if isinstance(last, int):
        last = path.pop()
    within = "".join(
        f" of {str(path[i - 1])[:-1]} {n + 1}" for i, n in reversed(list(enumerate(path))) if isinstance(n, int)
    )
    field, limits = f'"{str(last)[:40]}"{within}', problem.get("ctx", {})
    match problem["type"]:
        case "missing" | "string_too_short" | "too_short":
            shape = f', as in {_SHAPE} or as the columns "secret" and "category"' if last == "secrets" else ""
            return f"{field} is missing or empty. Add it{shape}."
        case "extra_forbidden":
            return f"unknown field {field}. {suggest(str(last)[:40], ('value', 'category', 'decoys'))}"
        case "string_too_long":
            return f"{field} has over {limits['max_length']:,} characters. Shorten it."
        case "too_long":
            return f"{field} has over {limits['max_length']} entries. Use fewer."
        case "string_type":
            return f"{field} must be text. Put it in quotes."
        case "string_unicode":
            return f"{field} holds half of a Unicode character, as a cut-off emoji leaves. Remove it."
        case "bool_parsing" | "bool_type":
            return f"{field} must be true or false."
        case "tuple_type":
            return f"{field} must be a list."
    return f"{field}: {problem['msg'].removeprefix('Value error, ')}"
