from collections import Counter, defaultdict
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from veilcheck.base.errors import InputError
from veilcheck.corpus.documents import Document
from veilcheck.corpus.settings import DatasetSettings
from veilcheck.corpus.split import NO_FOLD, split, split_columns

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


def columns_of(corpus, notes=None, **keys):
    return split_columns("d", corpus, DatasetSettings(path=Path("d.csv"), **keys), [] if notes is None else notes)


def test_a_test_share_is_taken_of_each_author():
    corpus = documents(EXAMPLES + written(a=50, b=30))
    sides = columns_of(corpus, test_share=0.3)["split"]
    assert Counter(one.author for one, side in zip(corpus, sides, strict=True) if side == "test") == {"a": 15, "b": 9}


def test_folds_test_every_document_once_and_hold_each_author_in_proportion():
    corpus = documents(EXAMPLES + written(a=10, b=10, c=10, d=10, f=10, lone=1))
    columns = columns_of(corpus, folds=5)
    assert columns["split"] == ["example"] * 3 + ["test"] * 50 + ["train"]
    assert columns["fold"][:3] + columns["fold"][-1:] == [NO_FOLD] * 4
    dealt = Counter((one.author, fold) for one, fold in zip(corpus[3:-1], columns["fold"][3:-1], strict=True))
    assert (len(dealt), set(dealt.values())) == (25, {2})


def test_copies_share_a_fold():
    corpus = documents(EXAMPLES + written(a=20) + [(author, text.upper()) for author, text in written(a=20)])
    folds = columns_of(corpus, folds=3)["fold"]
    assert folds[3:23] == folds[23:]
    assert set(folds[3:]) == {0, 1, 2}


def with_sides(texts, sides):
    return [one._replace(split=side) for one, side in zip(documents(("a", t) for t in texts), sides, strict=True)]


def test_the_users_split_is_kept_and_examples_come_from_train():
    notes = []
    corpus = with_sides("aabcdef", ["Test", "train", "train", " TRAIN", "dev", "train", "test"])
    sides = columns_of(corpus, notes, split="part")["split"]
    assert sides == ["test", "train", "example", "example", "example", "train", "test"]
    assert "Your split has 1 text on both sides, which flatters every classifier." in notes


@pytest.mark.parametrize(
    ("sides", "message"),
    [
        (["train"] * 5 + ["holdout"], "holds neither side. Write train or test"),
        (["train"] * 5 + [""], "holds neither side. Write train or test"),
        (["train"] * 6, "and 0 to test on"),
        (["train"] * 3 + ["test"] * 3, "3 different texts to train on"),
    ],
)
def test_an_unusable_split_is_refused(sides, message):
    with pytest.raises(InputError, match=message):
        columns_of(with_sides("abcdef", sides), split="part")


def test_only_one_key_may_choose_the_test_documents():
    with pytest.raises(ValueError, match="`test_share` and `folds` each choose"):
        DatasetSettings(path=Path("d.csv"), test_share=0.2, folds=5)
