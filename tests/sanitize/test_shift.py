"""Surrogate dates and times, read back by `strptime`."""

from datetime import datetime, timedelta

import numpy as np
import pytest

from veilcheck.sanitize.document.shift import Shift

WHOLE = ["%d %B %Y", "%B %d, %Y", "%d %b %Y", "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%b-%y"]
TIMES = ["%H:%M", "%H:%M:%S", "%I:%M %p"]


def shifted(form, seed):
    """Moments before and after. The first has a day that can be no month."""
    generator = np.random.default_rng(seed)
    real = [datetime(1991, 5, 31, 9, 30) + timedelta(minutes=int(n)) for n in (0, *generator.integers(10**7, size=9))]
    written = [each.strftime(form) for each in real]
    shift = Shift(written, generator)
    return [(datetime.strptime(text, form), datetime.strptime(shift(text), form)) for text in written]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("form", [*WHOLE, *TIMES])
def test_all_of_a_document_move_by_one_step_to_possible_values(form, seed):
    steps = {old - new for old, new in shifted(form, seed)}
    (step,) = steps if form in WHOLE else {each % timedelta(days=1) for each in steps}
    assert step and step.days % 7 == 0


@pytest.mark.parametrize("form", ["%B %Y", "%Y", "%Y-%m-%dT%H:%M:%S", "%I %p"])
def test_a_part_of_a_date_changes_and_keeps_its_form(form):
    assert all(old != new for seed in range(5) for old, new in shifted(form, seed))


def test_a_months_language_and_an_ordinals_ending_fit():
    shift = Shift([], np.random.default_rng(0))
    shift._days = 365 * 2 + 60
    assert shift("3rd of March 1991") == "2nd of January 1989"
    assert shift("3 marzo 1991") == "2 enero 1989"
    assert shift("MARCH") == "JANUARY"
