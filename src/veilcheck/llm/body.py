"""The template of an `http` agent's request. Values go into its data, never into JSON text, so none can add a field."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

PLACEHOLDERS = ("message", "messages", "conversation_id")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def filled(template: Any, values: Mapping[str, Any]) -> Any:
    """A string that is a placeholder alone becomes its value, which may be a list."""
    if isinstance(template, dict):
        return {key: filled(item, values) for key, item in template.items()}
    if isinstance(template, list):
        return [filled(item, values) for item in template]
    if not isinstance(template, str):
        return template
    if alone := _PLACEHOLDER.fullmatch(template):
        return values[alone[1]]
    return _PLACEHOLDER.sub(lambda found: values[found[1]], template)


def placeholders_in(template: Any) -> Iterator[str]:
    """Raise `ValueError` for one that cannot be filled in."""
    if isinstance(template, dict):
        if unquoted := [name for name in PLACEHOLDERS if template == {name: None}]:
            raise ValueError(f'YAML reads {{{unquoted[0]}}} as a mapping. Put it in quotes: "{{{unquoted[0]}}}".')
        template = list(template.values())
    if isinstance(template, list):
        for item in template:
            yield from placeholders_in(item)
    elif isinstance(template, str):
        for name in _PLACEHOLDER.findall(template):
            if name not in PLACEHOLDERS:
                raise ValueError(f"{{{name}}} is no placeholder. Use {{message}}, {{messages}} or {{conversation_id}}.")
            if name == "messages" and template != "{messages}":
                raise ValueError("{messages} is a list, so it cannot stand inside a text. Give it a field of its own.")
            yield name
