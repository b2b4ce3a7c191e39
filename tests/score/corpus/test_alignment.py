import random
import tracemalloc
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilcheck.score.corpus import alignment
from veilcheck.score.corpus.alignment import align, common_length

TOKENS = st.lists(st.sampled_from("abcde"), max_size=80)


def textbook_table(first, second):
    table = [[0] * (len(second) + 1)]
    for one in first:
        above, line = table[-1], [0]
        for place, other in enumerate(second):
            line.append(above[place] + 1 if one == other else max(above[place + 1], line[-1]))
        table.append(line)
    return table


def textbook_length(first, second):
    return textbook_table(first, second)[-1][-1]


def textbook_pairs(first, second):
    table, row, column, pairs = textbook_table(first, second), len(first), len(second), []
    while row and column:
        if first[row - 1] == second[column - 1]:
            row, column = row - 1, column - 1
            pairs.insert(0, (row, column))
        elif table[row - 1][column] == table[row][column]:
            row -= 1
        else:
            column -= 1
    return pairs


@given(TOKENS, TOKENS)
def test_the_length_is_the_textbook_one(first, second):
    assert common_length(first, second) == textbook_length(first, second)


@given(TOKENS, TOKENS)
def test_the_alignment_is_a_longest_common_subsequence(first, second):
    pairs = align(first, second)
    assert len(pairs) == textbook_length(first, second)
    assert all(first[row] == second[column] for row, column in pairs)
    assert all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(pairs))


@given(TOKENS, TOKENS, st.integers(1, 90), st.integers(1, 90))
def test_the_pairs_are_the_textbook_ones_however_the_table_is_cut(first, second, rows, columns):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(alignment, "_BAND_ROWS", rows)
        patch.setattr(alignment, "_BLOCK_COLUMNS", columns)
        assert align(first, second) == textbook_pairs(first, second)
        assert common_length(first, second) == textbook_length(first, second)


@pytest.mark.parametrize("function", [align, common_length])
def test_memory_grows_with_the_length_and_not_its_square(function, monkeypatch):
    monkeypatch.setattr(alignment, "_BAND_ROWS", 1000)
    monkeypatch.setattr(alignment, "_BLOCK_COLUMNS", 100)

    def peak(length):
        first = [f"w{number}" for number in range(length)]
        second = random.Random(0).sample(first, length)
        tracemalloc.start()
        try:
            function(first, second)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(8000) < 4 * peak(2000)


def test_a_very_long_document_aligns():
    tokens = [f"w{n % 977}" for n in range(40_000)]
    assert common_length(tokens, ["new", *tokens[::2]]) == 20_000
