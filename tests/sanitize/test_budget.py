import math

import pytest

from support.vectors import toy_vectors
from veilcheck import DocumentMechanism, InputError, Sanitizer
from veilcheck.sanitize.budget import document_budget
from veilcheck.sanitize.options import mechanism_settings
from veilcheck.sanitize.stage import open_sanitizer

TABLE = toy_vectors(40)
TEXTS = ["the " * 5, "the " * 10, "", "the " * 30]


@pytest.mark.parametrize(
    ("mean", "budgets"),
    [
        (208.62, [20, 208, 417, 625, 2086, 4172]),
        (304.92, [30, 304, 609, 914, 3049, 6098]),
        (77.06, [7, 77, 154, 231, 770, 1541]),
    ],
)
def test_the_budgets_of_the_papers_table_1(mean, budgets):
    sanitizers = [Sanitizer("cmp", epsilon, vectors=TABLE, mean_tokens=mean) for epsilon in (0.1, 1, 2, 3, 10, 20)]
    assert [sanitizer.guarantee.document_epsilon for sanitizer in sanitizers] == budgets


def test_a_whole_product_is_not_floored_by_rounding():
    assert document_budget(0.29, 100) == 29


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"budget": "bounded"}, [22 / 11.25, 22 / 11.25, math.nan, 22 / 30]),
        ({"budget": "document"}, [2 / 15, 2 / 15, math.nan, 2 / 30]),
        ({"budget": "document", "mean_tokens": 8}, [2 / 8, 2 / 10, math.nan, 2 / 30]),
        ({"budget": "bounded", "cap_short_texts": False}, [22 / 5, 22 / 10, math.nan, 22 / 30]),
        ({"budget": "document", "cap_short_texts": False}, [2 / 5, 2 / 10, math.nan, 2 / 30]),
        ({"budget": "unbounded"}, [2, 2, math.nan, 2]),
        ({"max_token_epsilon": 3}, [3, 22 / 10, math.nan, 22 / 30]),
    ],
)
def test_each_budget_gives_its_epsilon_a_token(options, expected):
    assert Sanitizer("cmp", 2, vectors=TABLE, **options).sanitize(TEXTS).epsilons == pytest.approx(
        expected, nan_ok=True
    )


def test_the_first_texts_with_tokens_fix_the_budget():
    sanitizer = Sanitizer("cmp", 2, vectors=TABLE)
    assert sanitizer.sanitize([""]).texts == [""]
    assert sanitizer.sanitize([]).texts == []
    sanitizer.sanitize(TEXTS)
    assert sanitizer.sanitize(["the " * 1000]).guarantee.document_epsilon == 22


def test_a_budget_that_floors_to_zero_is_refused():
    with pytest.raises(InputError, match="rounds down to a budget of 0"):
        Sanitizer("cmp", 0.01, vectors=TABLE).sanitize(TEXTS)


def test_a_cap_keeps_a_short_text_from_coming_out_unchanged():
    texts = ["ask the manager today", "w1 " * 4000]

    def unchanged(**options):
        return Sanitizer("cmp", 1, vectors=TABLE, seed=0, **options).sanitize(texts).totals.mostly_unchanged

    assert unchanged() == unchanged(max_token_epsilon=0.5) == 0
    assert unchanged(max_token_epsilon=1e6) == unchanged(cap_short_texts=False) == 1


@pytest.mark.parametrize("budget", ["bounded", "document"])
def test_the_first_texts_fix_the_cap_and_the_guarantee_states_it(budget):
    sanitizer = Sanitizer("cmp", 20, budget=budget, vectors=TABLE)
    sanitizer.sanitize([""])
    (cap,) = sanitizer.sanitize(["the " * 10]).epsilons
    later = sanitizer.sanitize(["the"])
    assert later.epsilons == [cap] == [later.guarantee.max_token_epsilon]
    assert f"up to {cap:g} each" in str(later.guarantee) and "reveals that mean" in str(later.guarantee)


class Tells(DocumentMechanism):
    notion = "ε-differential privacy"

    def rewrite(self, texts, epsilons, generators):
        return [f"{epsilon:g}" for epsilon in epsilons]


class TellsAndShowsLength(Tells):
    reveals_length = True


def test_a_rewriter_is_capped_only_if_it_reveals_the_length_anyway():
    texts = ["the " * 2, "the " * 18]
    assert Sanitizer(Tells, 3).sanitize(texts).texts == ["30", "30"]
    assert Sanitizer(TellsAndShowsLength, 3).sanitize(texts).texts == ["6", "30"]


def test_a_study_spends_a_short_texts_whole_budget():
    settings = mechanism_settings("cmp", 2, "bounded")
    sanitizer = open_sanitizer(settings, TABLE, budget="bounded", epsilon=2, seed=0, stream="cell")
    assert sanitizer.sanitize(TEXTS).epsilons[0] == 22 / 5
