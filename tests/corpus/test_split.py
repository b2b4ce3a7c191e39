from collections import Counter, defaultdict

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from veilcheck.base.errors import InputError
from veilcheck.corpus.documents import Document
from veilcheck.corpus.split import split

EXAMPLES = [("e", f"example {number}") for number in range(3)]


def documents(pairs):
    return [Document("", f"id{number}", text, author, None) for number, (author, text) in enumerate(pairs)]


def written(**counts):
    return [(author, f"{author} wrote {number}") for author, count in counts.items() for number in range(count)]


def test_three_examples_then_a_tenth_of_each_author():
    corpus = documents(EXAMPLES + written(a=500, b=300, c=190, d=10))
    sides = split("d", corpus, [])
    assert sides[:3] == ["example"] * 3
    tested = Counter(document.author for document, side in zip(corpus, sides, strict=True) if side == "test")
    assert tested == {"a": 50, "b": 30, "c": 19, "d": 1}


def test_the_split_follows_the_ids_and_not_the_order():
    corpus = documents(EXAMPLES + written(a=60, b=40) + written(a=20))
    reordered = corpus[:3] + corpus[:2:-1]
    assert dict(zip(corpus, split("d", corpus, []), strict=True)) == dict(
        zip(reordered, split("d", reordered, []), strict=True)
    )


def test_examples_are_different_texts_and_take_their_copies_along():
    texts = ["", "One.", "one .", "Two", "Three", "Four", "Five", " TWO"]
    notes = []
    sides = split("d", documents((None, text) for text in texts), notes)
    assert [index for index, side in enumerate(sides) if side == "example"] == [1, 2, 3, 4, 7]
    assert (sides[0], sorted(sides[5:7])) == ("train", ["test", "train"])
    assert "Set aside 2 repeats of the prompt examples with them." in notes


def test_authors_of_one_text_are_not_tested():
    corpus, notes = documents(EXAMPLES + written(a=20, **{f"lone{number}x": 1 for number in range(30)})), []
    sides = split("d", corpus, notes)
    assert [document.author for document, side in zip(corpus, sides, strict=True) if side == "test"] == ["a", "a"]
    assert "Kept 30 authors with a single text out of the test split" in notes[0]


def test_where_every_author_has_one_text_the_split_ignores_authors():
    notes = []
    assert split("d", documents(EXAMPLES + [(f"a{n}", f"text {n}") for n in range(50)]), notes).count("test") == 5
    assert "ignores authors" in notes[0]


def test_a_corpus_too_small_to_split_is_refused():
    with pytest.raises(InputError, match="has 4 different texts, and a study needs 5"):
        split("d", documents(written(a=4) * 3), [])


@given(st.lists(st.tuples(st.sampled_from([None, *"abcdef"]), st.integers(0, 40).map(str)), min_size=8, max_size=90))
def test_no_text_is_on_two_sides_and_no_side_is_empty(pairs):
    assume(len({text for _, text in pairs}) >= 5)
    sides = defaultdict(set)
    for (_, text), side in zip(pairs, split("d", documents(pairs), []), strict=True):
        sides[text].add(side)
    assert all(len(taken) == 1 for taken in sides.values())
    assert set().union(*sides.values()) == {"example", "train", "test"}
