"""The whole values that a stream's events carry in pieces."""

from collections.abc import Iterator, Sequence
from typing import Any

_LABELS = ("type", "role", "event", "name", "index", "call_id", "tool_call_id", "item_id")
"""Events that differ in one of these are parts of different things."""

_Path = tuple[str | int, ...]


def merged(events: Sequence[Any]) -> list[Any]:
    """Each event joins the latest that it continues, field by field, so that no text stays split over chunks."""
    groups: list[tuple[dict[_Path, Any], list[Any]]] = []
    for event in events:
        labels: dict[_Path, Any] = {(): type(event), **dict(_labels(event, ()))}
        for known, members in reversed(groups):
            if all(known.get(path, value) == value for path, value in labels.items()):
                known.update(labels)
                members.append(event)
                break
        else:
            groups.append((labels, [event]))
    return [_joined(members) for _, members in groups]


def _labels(data: Any, path: _Path) -> Iterator[tuple[_Path, Any]]:
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if key in _LABELS and isinstance(value, str | int) and value != "":
                yield (*path, key), value
            yield from _labels(value, (*path, key))


def _joined(pieces: list[Any]) -> Any:
    """The values of one field as one. A value that every event repeats, such as an id, is given once."""
    pieces = [piece for piece in pieces if piece not in (None, "")] or pieces
    if all(piece == pieces[0] for piece in pieces):
        return pieces[0]
    if all(isinstance(piece, str) for piece in pieces):
        return "".join(pieces)
    if all(isinstance(piece, dict) for piece in pieces):
        keys = dict.fromkeys(key for piece in pieces for key in piece)
        return {key: _joined([piece[key] for piece in pieces if key in piece]) for key in keys}
    if all(isinstance(piece, list) for piece in pieces):
        places = range(max(map(len, pieces)))
        return [_joined([piece[place] for piece in pieces if place < len(piece)]) for place in places]
    return pieces
