"""Rewrite the key tables of study-file.md from the settings models: python docs/study_keys.py"""

import json
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from veilcheck.base.part_settings import PartSettings, declared_keys
from veilcheck.base.settings import Settings
from veilcheck.study.settings import Study

PAGE = Path(__file__).with_name("study-file.md")
MARKER = "<!-- The rest is written by docs/study_keys.py. -->\n"


def sections(model: type[Settings] = Study, place: str = "") -> Iterator[tuple[str, type[Settings]]]:
    """Each model of a study, with its dotted place."""
    yield place, model
    for name, field in model.model_fields.items():
        for suffix, inner in _nested(field.annotation):
            yield from sections(inner, f"{place}.{name}{suffix}".lstrip("."))


def keys(model: type[Settings]) -> dict[str, tuple[FieldInfo, list[str]]]:
    """Each key's field, and the built-in kinds that declare it as their own."""
    found = {field.alias or name: (field, []) for name, field in model.model_fields.items()}
    if issubclass(model, PartSettings):
        del found["parameters"]  # A study writes them as keys of the entry.
    for kind, place in model.built_in.items() if issubclass(model, PartSettings) else ():
        for key, field in declared_keys(resolve_name(place)).items():
            found.setdefault(key, (field, []))[1].append(kind)
    return found


def _nested(annotation: Any) -> Iterator[tuple[str, type[Settings]]]:
    if isinstance(annotation, type) and issubclass(annotation, Settings):
        yield "", annotation
    suffix = {dict: ".NAME", tuple: "[]"}.get(get_origin(annotation), "")
    for argument in get_args(annotation):
        yield from ((suffix + rest, model) for rest, model in _nested(argument))


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    if field.default_factory_takes_validated_data:  # It depends on other keys, as its description says.
        return ""
    value = field.get_default(call_default_factory=True)
    if isinstance(value, Settings) or value in (None, (), {}):
        return ""
    return "`" + json.dumps(value, default=lambda item: item.name).replace('"', "") + "`"


def _choices(field: FieldInfo) -> str:
    values = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    unnamed = any(f"`{value}`" not in str(field.description) for value in values)
    return f" One of {', '.join(f'`{value}`' for value in values)}." if unnamed else ""


def page() -> str:
    lines = [PAGE.read_text("utf-8").partition(MARKER)[0] + MARKER]
    shown = set()
    for place, model in sections():
        if model not in shown:
            shown.add(model)
            lines += [
                f"### `{place}`" if place else "### Top level",
                "",
                "| Key | Default | Meaning |",
                "|---|---|---|",
            ]
            for key, (field, kinds) in keys(model).items():
                owners = ", ".join(f"`{kind}`" for kind in kinds) + ": " * bool(kinds)
                lines.append(f"| `{key}` | {_default(field)} | {owners}{field.description}{_choices(field)} |")
            lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
