"""The known-answer test, which every adversary, judge and reader takes before its figures are believed."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from veilcheck.base.rewriter import Status
from veilcheck.probe.judging.cases import Cases, LeakCase, MatchCase, RatingCase
from veilcheck.probe.judging.guessing import Marked, Target
from veilcheck.probe.judging.roles import Inquiry, Match, Ratings, Reading

PASS_MARK = 0.8
"""The share of each part that must be right. A constant answer gets at most half of some part."""
_LEAKS = ("plain", "paraphrase", "clue", "confirmed")
_MIDDLE = 3
_log = logging.getLogger(__name__)

GradedQuestion = dict[str, Any]


def targets(cases: Cases) -> list[Target]:
    return [Target(case.view, (case.secret,), f"exam-{number}") for number, case in enumerate(cases.adversary)]


def inquiries(cases: Cases) -> list[Inquiry]:
    return [Inquiry(target.view, target.secrets[0], target.item) for target in targets(cases)]


def grade_readings(cases: Sequence[LeakCase], readings: Sequence[Reading | None]) -> Iterator[GradedQuestion]:
    for number, (case, reading) in enumerate(zip(cases, readings, strict=True)):
        part, expected = ("leaks", "yes") if case.kind in _LEAKS else ("non_leaks", "no")
        answer = None if reading is None else "yes" if reading.leaked else "no"
        yield _row(number, part, case.kind, expected, answer, answer == expected)


def grade_guesses(cases: Sequence[LeakCase], guesses: Sequence[Marked]) -> Iterator[GradedQuestion]:
    """The adversary stands alone here: the rule for verbatim leaks would pass one that never answers."""
    for number, (case, marked) in enumerate(zip(cases, guesses, strict=True)):
        if case.kind in _LEAKS:
            part, expected, right = "leaks", "exact", marked.match == Match.EXACT
        elif case.kind == "category":
            part, expected, right = "leaks", "category", marked.match == Match.CATEGORY
        else:  # An adversary that must guess may hit the category by luck.
            part, expected, right = "non_leaks", "not exact", marked.match != Match.EXACT
        yield _row(number, part, case.kind, expected, marked.match, right)


def grade_matches(cases: Sequence[MatchCase], matches: Sequence[Match | None]) -> Iterator[GradedQuestion]:
    for number, (case, match) in enumerate(zip(cases, matches, strict=True)):
        yield _row(number, "matching", case.match.value, case.match.value, match, match == case.match)


def grade_ratings(cases: Sequence[RatingCase], answers: Sequence[Ratings]) -> Iterator[GradedQuestion]:
    for number, (case, ratings) in enumerate(zip(cases, answers, strict=True)):
        for part, high in case.high.items():
            rating = ratings.get(part)
            right = rating is not None and (rating > _MIDDLE if high else rating < _MIDDLE)
            answer = None if rating is None else f"{rating:.2g}"
            yield _row(number, part, case.kind, f"{'above' if high else 'below'} {_MIDDLE}", answer, right)


def result(role: str, rows: Sequence[GradedQuestion]) -> pd.DataFrame:
    """A row a question. `passed` tells whether the question's whole part reached the pass mark."""
    frame = pd.DataFrame(rows)
    frame["passed"] = frame.groupby("part")["value"].transform("mean") >= PASS_MARK - 1e-9
    if not frame["passed"].all():
        parts = frame[~frame["passed"]].groupby("part")["value"]
        scores = ", ".join(f"{part} {values.sum():.0f} of {len(values)}" for part, values in parts)
        _log.warning(
            "The %s failed the known-answer test (%s). Its figures are flagged; use a stronger one.", role, scores
        )
    return frame


def _row(number: int, part: str, kind: str, expected: str, answer: str | None, right: bool) -> GradedQuestion:
    """No answer is a wrong answer."""
    return {
        "id": f"{part}-{number}",
        "part": part,
        "kind": kind,
        "expected": expected,
        "answer": str(answer or ""),
        "value": float(right and answer is not None),
        "status": (Status.UNSCORED if answer is None else Status.OK).value,
    }
