"""Longest common subsequences of tokens, by the bit-parallel method."""

from collections import deque
from collections.abc import Iterator, Sequence


def common_length(original: Sequence[str], other: Sequence[str]) -> int:
    """The most tokens of `original` that `other` holds in the same order."""
    return len(original) - deque(_columns(original, other), maxlen=1)[0].bit_count()


def align(original: Sequence[str], other: Sequence[str]) -> list[tuple[int, int]]:
    """The places of those tokens, as (place in `original`, place in `other`), in order."""
    columns = list(_columns(original, other))
    pairs = []
    row, column = len(original), len(other)
    while row and column:
        if original[row - 1] == other[column - 1]:
            row, column = row - 1, column - 1
            pairs.append((row, column))
        elif columns[column] >> (row - 1) & 1:
            row -= 1
        else:
            column -= 1
    return pairs[::-1]


def _columns(original: Sequence[str], other: Sequence[str]) -> Iterator[int]:
    """The columns of the usual table, each as one integer whose bit i is 0 where row i adds to the length."""
    wanted = set(other)
    places: dict[str, int] = {}
    for place, token in enumerate(original):
        if token in wanted:
            places[token] = places.get(token, 0) | 1 << place
    column = everything = (1 << len(original)) - 1
    yield column
    for token in other:
        if matches := column & places.get(token, 0):
            column = ((column + matches) | (column - matches)) & everything
        yield column
