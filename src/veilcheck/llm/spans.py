"""A span's attributes as plain data. OpenTelemetry lists them as pairs, and its conventions flatten what is nested."""

import re
from typing import Any

_IN_A_LIST = re.compile(r"([^\d]+)\.(\d{1,9}(?:\.[^.]+){1,12})")
"""Such as `llm.input_messages.0.message.role`."""


def nested_attributes(attributes: Any) -> Any:
    """What is of another form stays as it is."""
    pairs = list(attributes.items()) if isinstance(attributes, dict) else []
    others = []
    for item in attributes if isinstance(attributes, list) else []:
        match item:
            case {"key": str(key), "value": {"stringValue": value, **inner}, **rest}:
                pairs.append((key, value))
                others.append([inner, rest])
            case {"key": str(key), "value": value, **rest}:
                pairs.append((key, value))
                others.append([rest])
            case _:
                others.append([item])
    nested = _Branch()
    for key, value in pairs:
        found = _IN_A_LIST.fullmatch(str(key))
        *path, last = [found[1], *found[2].split(".")] if found else [key]
        holder: Any = nested
        for step in path:
            holder = holder.setdefault(step, _Branch()) if isinstance(holder, _Branch) else None
        if isinstance(holder, _Branch) and last not in holder:
            holder[last] = value
        else:
            others.append([{key: value}])
    return [_with_lists(nested), others] if pairs else attributes


class _Branch(dict[str, Any]):
    """An object or a list that is made of flattened keys."""


def _with_lists(value: Any) -> Any:
    if not isinstance(value, _Branch):
        return value
    if all(str(key).isdecimal() and len(key) < 5 for key in value):
        return [_with_lists(value[key]) for key in sorted(value, key=int)]
    return {key: _with_lists(item) for key, item in value.items()}
