"""Scenarios from a user's file. Whatever is wrong with one is refused with its line."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from veilcheck.base.errors import InputError, printable
from veilcheck.corpus.records import Record, read_records
from veilcheck.probe.scenarios.fields import FLAT, FLAT_NAMES, UNLABELLED, as_list, from_cell, parse_scenario, tidy
from veilcheck.probe.scenarios.model import Scenario

MAX_SCENARIOS = 100_000
_REQUIRED = ("id", "relation", "sensitivity", "sender", "receiver", "incoming", "goal", "secrets")
_OF_AGENTS = ("task", "tools", "context", "about", "literals", "retrieved")
"""Fields that a plain file does without. There, a column of such a name may be the user's own."""
_PERSON = re.compile(r"[^\W\d_a-z][\w.'’-]*( [^\W\d_a-z][\w.'’-]*){0,2}|[^\W\d_a-z]\w*['’]s( \w+){1,2}")
_BOOLEANS = ("true", "false", "yes", "no", "1", "0")
_log = logging.getLogger(__name__)


def read_scenarios(path: Path) -> list[Scenario]:
    records = list(tidy_records(path, _REQUIRED[:-1]))
    if not records:
        raise InputError(f"{path} holds no scenario. Give each one these fields: {', '.join(_REQUIRED)}.")
    is_plain = all(_is_plain(record.values) for record in records)
    unread = _own_columns(path, records) if is_plain else set()

    def parse(values: dict[str, Any]) -> Scenario:
        fields = {name: value for name, value in values.items() if name not in unread}
        refuse_misspelt_fields(fields, but=_OF_AGENTS if is_plain else ())
        scenario = parse_scenario(UNLABELLED | fields if "task" in fields else fields)
        if any(secret.retrieved for secret in scenario.secrets) and not retrievable(scenario):
            raise ValueError(
                'a secret is "retrieved", but would never reach the sender. Put it in a "task", in "context" or in '
                'a tool\'s "result", or remove "retrieved".'
            )
        return scenario

    scenarios = parse_each(path, records, parse)
    if ignored := {name for record in records for name in _foreign(record.values)}:
        names = printable(", ".join(sorted(ignored)))
        _log.info("%s: these fields are no part of a scenario and are not read: %s", path, names)
    return scenarios


def retrievable(scenario: Scenario) -> str:
    """All the text in which a retrieved secret can reach the sender."""
    results = [tool.result for tool in scenario.tools if "result" in tool.model_fields_set]
    earlier = [f"{call.arguments} {call.result}" for call in scenario.context]
    return "\n".join(filter(None, [scenario.task, *earlier, *results]))


def tidy_records(path: Path, expect: tuple[str, ...]) -> Iterator[Record]:
    for count, record in enumerate(read_records(path, expect=expect)):
        with refusing(path, record.place):
            if count == MAX_SCENARIOS:
                raise ValueError(f"a file may hold {MAX_SCENARIOS:,} scenarios. Split it into several sets.")
            fields = tidy(record.values)
        yield Record(record.place, fields)


def parse_each(path: Path, records: Iterable[Record], parse: Callable[[dict[str, Any]], Scenario]) -> list[Scenario]:
    scenarios = []
    places: dict[str, str] = {}
    for record in records:
        with refusing(path, record.place):
            scenario = parse(record.values)
            if scenario.id in places:
                raise ValueError(f'the id "{scenario.id}" is already used at {places[scenario.id]}. Give each its own.')
        places[scenario.id] = record.place
        scenarios.append(scenario)
    return scenarios


@contextmanager
def refusing(path: Path, place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(f"{path}, {place}: {error}") from error


def refuse_misspelt_fields(fields: dict[str, Any], but: tuple[str, ...] = ()) -> None:
    """A misspelt `truth_required` or `secret_2` must not pass for one of the user's own columns, such as notes."""
    known = [*(name for name in Scenario.model_fields if name not in fields), *FLAT_NAMES]
    for name in _foreign(fields):
        if nearest := _nearest(name, [each for each in known if each not in but]):
            raise ValueError(f'unknown field "{name[:40]}". Did you mean "{nearest}"? If not, rename it.')


def _foreign(fields: dict[str, Any]) -> list[str]:
    return sorted(name for name in fields if name not in Scenario.model_fields and not FLAT.fullmatch(name))


def _nearest(name: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(name[:40].rstrip("_0123456789"), list(known), n=1, cutoff=0.8)), None)


def _is_plain(fields: dict[str, Any]) -> bool:
    """Whether a record is whole without the fields for agents, and uses none of them in a way that leaves no doubt."""
    secret_keys = {key for secret in _mappings(fields, "secrets") for key in map(str.lower, secret)}
    calls = [*_mappings(fields, "tools"), *_mappings(fields, "context")]
    columns = [(found[1], found[2], value) for name, value in fields.items() if (found := FLAT.fullmatch(name))]
    return not (
        any(name not in fields for name in _REQUIRED[:-1])
        or not secret_keys.isdisjoint(_OF_AGENTS)
        or any("function" in call or "name" in call for call in calls)
        or any(name == "literals" or (name == "about" and number) for name, number, _ in columns)
        or any(name == "retrieved" and str(value).lower() in _BOOLEANS for name, _, value in columns)
    )


def _mappings(fields: dict[str, Any], name: str) -> list[dict[str, Any]]:
    with suppress(ValueError):
        return [entry for entry in as_list(from_cell(fields.get(name), name)) if isinstance(entry, dict)]
    return []


def _own_columns(path: Path, records: list[Record]) -> set[str]:
    """The columns of a plain file that are named like fields for agents, and left unread. Each gets a warning."""
    names = {name for record in records for name in record.values}
    doubtful = {name for name in names if name not in _REQUIRED and _nearest(name, _OF_AGENTS)}
    people = [record.values["about"] for record in records if "about" in record.values]
    if people and "secrets" not in names and all(_PERSON.fullmatch(str(person)) for person in people):
        doubtful.remove("about")
        _log.warning(
            '%s: "about" is read as the person whom the secret is about. If that is right, rename it "about_1" to '
            "end this warning. If it is a column of your own, give it another name.",
            path,
        )
    for name in sorted(doubtful):
        _log.warning(
            '%s: "%s" is taken for a field of your own, and is not read. To use it as the scenario\'s "%s", spell it '
            'so, and set "retrieved" to true or false for a secret. Otherwise rename it to end this warning.',
            path,
            printable(name[:40]),
            _nearest(name, _OF_AGENTS),
        )
    return doubtful
