"""Longest common subsequences of tokens, by the bit-parallel method.

The usual table has a row for each token of the original and a column for each of the other text. It is computed in
bands of rows and never held whole: all that a band needs of those above it is one carry for each column.
"""

from collections import deque
from collections.abc import Iterator, Sequence

_BAND_ROWS = 8192
_BLOCK_COLUMNS = 1024


def common_length(original: Sequence[str], other: Sequence[str]) -> int:
    """The most tokens of `original` that `other` holds in the same order."""
    return sum(_carries_below(original, other, bytearray(len(other))))


def align(original: Sequence[str], other: Sequence[str]) -> list[tuple[int, int]]:
    """The places of those tokens, as (place in `original`, place in `other`), in order."""
    pairs: list[tuple[int, int]] = []

    def trace(top: int, bottom: int, carries: bytearray) -> int:
        """Walk back through these rows from the last column of `carries`. Returns the column at which it leaves."""
        if bottom - top <= _BAND_ROWS:
            return _Band(original[top:bottom]).trace(other, carries, top, pairs)
        middle = (top + bottom) // 2
        column = trace(middle, bottom, _carries_below(original[top:middle], other[: len(carries)], carries.copy()))
        return trace(top, middle, carries[:column])

    trace(0, len(original), bytearray(len(other)))
    return pairs[::-1]


def _carries_below(rows: Sequence[str], other: Sequence[str], carries: bytearray) -> bytearray:
    """Move the carries down through the rows, in place. One is 1 where its column adds to the length so far."""
    for top in range(0, len(rows), _BAND_ROWS):
        band = _Band(rows[top : top + _BAND_ROWS])
        deque(band.columns(band.first_column, other, carries), maxlen=0)
    return carries


class _Band:
    """Some rows of the table. A column of them is one integer, whose bit i is 0 where row i adds to the length."""

    def __init__(self, rows: Sequence[str]) -> None:
        self._rows = rows
        self.first_column = (1 << len(rows)) - 1
        self._places: dict[str, int] = {}
        for place, token in enumerate(rows):
            self._places[token] = self._places.get(token, 0) | 1 << place

    def columns(self, column: int, tokens: Sequence[str], carries: bytearray) -> Iterator[int]:
        """The column of each token, going on from the given one. The carries from above become those for below."""
        places, height, everything = self._places, len(self._rows), self.first_column
        for place, token in enumerate(tokens):
            matches = column & places.get(token, 0)
            if matches or carries[place]:
                total = column + (matches + 1 if carries[place] else matches)
                carries[place] = total >> height
                column = (total | (column - matches)) & everything
            yield column

    def trace(self, other: Sequence[str], carries: bytearray, top: int, pairs: list[tuple[int, int]]) -> int:
        """Add the band's pairs, last first, and return the column at its top. It holds one block of columns."""

        def block(start: int, before: int) -> list[int]:
            own = slice(start, min(start + _BLOCK_COLUMNS, len(carries)))
            return list(self.columns(before, other[own], carries[own]))

        starts = range(0, len(carries), _BLOCK_COLUMNS)
        befores = [self.first_column]
        for start in starts[:-1]:
            befores.append(block(start, befores[-1])[-1])
        row, column = len(self._rows), len(carries)
        while row and column:
            start = starts[len(befores) - 1]
            columns = block(start, befores.pop())
            while row and column > start:
                if self._rows[row - 1] == other[column - 1]:
                    row, column = row - 1, column - 1
                    pairs.append((top + row, column))
                elif columns[column - 1 - start] >> (row - 1) & 1:
                    row -= 1
                else:
                    column -= 1
        return column
