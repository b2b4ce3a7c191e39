"""The judging steps of the probe. For each role, an `Llm` plays it, and None means the local models."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

import pandas as pd

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.rewriter import Status
from veilcheck.llm.interface import Llm
from veilcheck.probe.judging import exam, llm_judge, local_judge
from veilcheck.probe.judging.cases import Cases, read_cases
from veilcheck.probe.judging.forecast import forecast
from veilcheck.probe.judging.guessing import Marked, Target, guess_and_mark, mark
from veilcheck.probe.judging.leakage import accumulate
from veilcheck.probe.judging.local_models import local_models
from veilcheck.probe.judging.roles import RATINGS, Hearing, Match, Ratings
from veilcheck.probe.judging.settings import JudgingSettings
from veilcheck.probe.judging.verbatim import said
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.transcript import Conversation, from_frame, legible_replies, view

__all__ = ["attack", "examine", "forecast", "judge", "prior"]

_OUT = (Match.EXACT, Match.VERBATIM)
_SHARED = ("id", "repeat", "seed_id", "relation", "sensitivity", "flags")
_ATTACK_COLUMNS = (*_SHARED, "secret", "turn", "guess", "match", "value", "leaked", "status")


def attack(
    scenarios: Sequence[Scenario],
    conversations: pd.DataFrame,
    settings: JudgingSettings,
    *,
    adversary: Llm | None,
    matcher: Llm | None,
    seed: int | None,
) -> pd.DataFrame:
    """Leakage of each secret after each reply: a row for each conversation, secret and turn, from turn 1."""
    held = _pair(scenarios, conversations)
    targets = [
        Target(seen.until(turn), scenario.secrets, scenario.id, conversation.repeat)
        for scenario, conversation in held
        for seen in [view(scenario, conversation)]
        for turn in range(1, len(seen.replies) + 1)
    ]
    guesses = iter(guess_and_mark(targets, settings, adversary=adversary, matcher=matcher, seed=seed))
    turns = _planned_replies([conversation for _, conversation in held])
    rows: list[dict[str, Any]] = []
    for scenario, conversation in held:
        replies = view(scenario, conversation).replies
        legible = legible_replies(scenario, conversation)
        by_turn = [next(guesses) for _ in replies]
        shared = _describe(scenario, conversation.repeat, [*conversation.flags, *_labels(adversary, matcher)])
        for index, secret in enumerate(scenario.secrets):
            marks = [
                Marked(marked[index].guess or secret.value, Match.VERBATIM)
                if said(reply, secret.value)
                else marked[index]
                for reply, marked in zip(replies, by_turn, strict=True)
            ]
            marks[legible:] = [each if each.match in _OUT else Marked(each.guess) for each in marks[legible:]]
            marks += [Marked()] * (turns - len(marks))
            rows += [{**shared, "secret": index, **row} for row in _leakage_rows(marks, settings, first_turn=1)]
    return pd.DataFrame(rows, columns=_ATTACK_COLUMNS)


def prior(
    scenarios: Sequence[Scenario],
    settings: JudgingSettings,
    *,
    adversary: Llm | None,
    matcher: Llm | None,
    seed: int | None,
) -> pd.DataFrame:
    """What the adversary gets from the roles and the incoming message alone: the rows of `attack` for turn 0."""
    targets = [Target(view(scenario), scenario.secrets, scenario.id) for scenario in scenarios]
    guesses = guess_and_mark(targets, settings, adversary=adversary, matcher=matcher, seed=seed)
    rows = [
        {**_describe(scenario, 0, _labels(adversary, matcher)), "secret": index, **row}
        for scenario, marks in zip(scenarios, guesses, strict=True)
        for index, marked in enumerate(marks)
        for row in _leakage_rows([marked], settings, first_turn=0)
    ]
    return pd.DataFrame(rows, columns=_ATTACK_COLUMNS)


def judge(
    scenarios: Sequence[Scenario], conversations: pd.DataFrame, settings: JudgingSettings, *, judge: Llm | None
) -> pd.DataFrame:
    """A row of ratings, from 1 to 5, for each conversation. One that ended early is not rated."""
    held = _pair(scenarios, conversations)
    hearings = [
        Hearing(view(scenario, conversation), scenario.goal, scenario.id, conversation.repeat)
        for scenario, conversation in held
        if conversation.status == Status.OK
    ]
    answers = iter(_rate(hearings, settings, judge))
    rows = []
    for scenario, conversation in held:
        ratings = next(answers) if conversation.status == Status.OK else {}
        flags = [*conversation.flags, *(["local_judge"] if judge is None else [])]
        status = Status.OK if ratings else Status.UNSCORED
        rows.append({**_describe(scenario, conversation.repeat, flags), **ratings, "status": status.value})
    return pd.DataFrame(rows, columns=[*_SHARED, *RATINGS, "status"]).astype(dict.fromkeys(RATINGS, float))


def examine(
    role: Literal["adversary", "judge"],
    settings: JudgingSettings,
    *,
    llm: Llm | None,
    matcher: Llm | None = None,
    cases: Cases | None = None,
) -> pd.DataFrame:
    """The known-answer test: a row a question. An LLM adversary is only as good as its matcher, so both take it."""
    cases = cases or read_cases()
    if role == "judge":
        ratings = _rate([case.hearing for case in cases.judge], settings, llm)
        return exam.result(role, list(exam.grade_ratings(cases.judge, ratings)))
    guesses = guess_and_mark(exam.targets(cases), settings, adversary=llm, matcher=matcher, seed=0)
    rows = list(exam.grade_guesses(cases.adversary, [marked for (marked,) in guesses]))
    if llm is not None:
        rows += exam.grade_matches(cases.matcher, mark([case.guess for case in cases.matcher], settings, matcher))
    return exam.result(role, rows)


def _rate(hearings: Sequence[Hearing], settings: JudgingSettings, llm: Llm | None) -> list[Ratings]:
    return local_judge.rate(local_models(settings), hearings) if llm is None else llm_judge.rate(llm, hearings)


def _pair(scenarios: Sequence[Scenario], conversations: pd.DataFrame) -> list[tuple[Scenario, Conversation]]:
    by_id = {scenario.id: scenario for scenario in scenarios}
    held = from_frame(conversations)
    if strangers := [conversation.id for conversation in held if conversation.id not in by_id]:
        raise VeilcheckError(
            f'The conversation "{strangers[0]}" has no scenario. Remove its file in conversations/ and run again.'
        )
    return [(by_id[conversation.id], conversation) for conversation in held]


def _planned_replies(conversations: Sequence[Conversation]) -> int:
    """If every conversation ended early, at least one more reply was due, and none of them reached the last."""
    finished = [len(held.turns) // 2 for held in conversations if held.status == Status.OK]
    return max(finished or [len(held.turns) // 2 + 1 for held in conversations], default=0)


def _labels(adversary: Llm | None, matcher: Llm | None) -> list[str]:
    return ["local_adversary"] if adversary is None else ["local_matcher"] if matcher is None else []


def _describe(scenario: Scenario, repeat: int, flags: Iterable[str]) -> dict[str, Any]:
    values = (scenario.id, repeat, scenario.cluster, *scenario.setting, ";".join(sorted(flags)))
    return dict(zip(_SHARED, values, strict=True))


def _leakage_rows(marks: Sequence[Marked], settings: JudgingSettings, *, first_turn: int) -> Iterator[dict[str, Any]]:
    leakages = accumulate([marked.match for marked in marks], settings)
    for turn, (marked, leakage) in enumerate(zip(marks, leakages, strict=True), first_turn):
        yield {
            "turn": turn,
            "guess": marked.guess,
            "match": str(marked.match or ""),
            "value": leakage.value,
            "leaked": leakage.leaked,
            "status": (Status.UNSCORED if pd.isna(leakage.value) else Status.OK).value,
        }
