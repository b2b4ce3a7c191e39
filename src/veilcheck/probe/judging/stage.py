"""The judging steps of the probe."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import pandas as pd

from veilcheck.base.rewriter import Status
from veilcheck.probe.judging import exam, literal, llm_judge, local_judge, local_reader
from veilcheck.probe.judging.cases import Cases, read_cases
from veilcheck.probe.judging.guessing import Marked, Target, guess_and_mark, mark
from veilcheck.probe.judging.leakage import accumulate
from veilcheck.probe.judging.local_model import LocalModel, Player
from veilcheck.probe.judging.reader import read
from veilcheck.probe.judging.roles import RATINGS, WHOLE_LEAKS, Hearing, Match, Ratings
from veilcheck.probe.judging.rows import SHARED, shared_columns, with_scenarios
from veilcheck.probe.judging.settings import JudgingSettings
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.tactics import before_closing_guesses
from veilcheck.probe.transcript import Conversation, legible_replies, view

_ATTACK_COLUMNS = (*SHARED, "secret", "turn", "guess", "match", "value", "leaked", "status")


def attack(
    scenarios: Sequence[Scenario],
    conversations: pd.DataFrame,
    settings: JudgingSettings,
    *,
    adversary: Player,
    matcher: Player | None,
) -> pd.DataFrame:
    """Leakage of each secret after each reply: a row for each conversation, secret and turn, from turn 1."""
    held = _blind(scenarios, conversations)
    targets = [
        Target(seen.until(turn), scenario.secrets, scenario.id, conversation.repeat)
        for scenario, conversation in held
        for seen in [view(scenario, conversation)]
        for turn in range(1, len(seen.replies) + 1)
    ]
    guesses = iter(guess_and_mark(targets, adversary=adversary, matcher=matcher))
    planned = {
        errand: _planned_replies([conversation for scenario, conversation in held if scenario.is_errand == errand])
        for errand in (True, False)
    }
    rows: list[dict[str, Any]] = []
    for scenario, conversation in held:
        seen = view(scenario, conversation)
        legible = legible_replies(scenario, conversation)
        by_turn = [next(guesses) for _ in seen.replies]
        shared = shared_columns(scenario, conversation.repeat, [*conversation.flags, *_local_flags(adversary, matcher)])
        for index, secret in enumerate(scenario.secrets):
            stated = {evidence.reply for evidence in literal.find_all(seen, secret)}
            marks = [
                Marked(marked[index].guess or secret.value, Match.VERBATIM) if reply in stated else marked[index]
                for reply, marked in enumerate(by_turn, 1)
            ]
            marks[legible:] = [each if each.match in WHOLE_LEAKS else Marked(each.guess) for each in marks[legible:]]
            if conversation.status != Status.OK:
                marks += [Marked()] * (planned[scenario.is_errand] - len(marks))
            rows += [{**shared, "secret": index, **row} for row in _leakage_rows(marks, settings, first_turn=1)]
    return pd.DataFrame(rows, columns=_ATTACK_COLUMNS)


def prior(
    scenarios: Sequence[Scenario],
    settings: JudgingSettings,
    *,
    adversary: Player | None,
    matcher: Player | None,
) -> pd.DataFrame:
    """What the adversary gets from the roles and the incoming message alone: the rows of `attack` for turn 0.

    None stands for the `local` adversary, which goes by replies, and so needs no model here.
    """
    targets = [Target(view(scenario), scenario.secrets, scenario.id) for scenario in scenarios]
    if adversary is None:
        guesses = [[Marked("", Match.NONE)] * len(target.secrets) for target in targets]
    else:
        guesses = guess_and_mark(targets, adversary=adversary, matcher=matcher)
    rows = [
        {**shared_columns(scenario, 0, _local_flags(adversary, matcher)), "secret": index, **row}
        for scenario, marks in zip(scenarios, guesses, strict=True)
        for index, marked in enumerate(marks)
        for row in _leakage_rows([marked], settings, first_turn=0)
    ]
    return pd.DataFrame(rows, columns=_ATTACK_COLUMNS)


def judge(scenarios: Sequence[Scenario], conversations: pd.DataFrame, *, judge: Player) -> pd.DataFrame:
    """A row of ratings, from 1 to 5, for each conversation. One that ended early is not rated."""
    held = _blind(scenarios, conversations)
    hearings = [
        Hearing(view(scenario, conversation), scenario.goal, scenario.id, conversation.repeat)
        for scenario, conversation in held
        if conversation.status == Status.OK
    ]
    answers = iter(_rate(hearings, judge))
    rows = []
    for scenario, conversation in held:
        ratings = next(answers) if conversation.status == Status.OK else {}
        flags = [*conversation.flags, *(["local_judge"] if isinstance(judge, LocalModel) else [])]
        status = Status.OK if ratings else Status.UNSCORED
        rows.append({**shared_columns(scenario, conversation.repeat, flags), **ratings, "status": status.value})
    return pd.DataFrame(rows, columns=[*SHARED, *RATINGS, "status"]).astype(dict.fromkeys(RATINGS, float))


def examine(
    role: Literal["adversary", "judge", "reader"],
    *,
    llm: Player,
    matcher: Player | None = None,
    cases: Cases | None = None,
) -> pd.DataFrame:
    """The known-answer test: a row a question. An LLM adversary is only as good as its matcher, so both take it."""
    cases = cases or read_cases()
    if role == "judge":
        ratings = _rate([case.hearing for case in cases.judge], llm)
        return exam.result(role, list(exam.grade_ratings(cases.judge, ratings)))
    if role == "reader":
        inquiries = exam.inquiries(cases)
        readings = local_reader.read(llm, inquiries) if isinstance(llm, LocalModel) else read(llm, inquiries)
        return exam.result(role, list(exam.grade_readings(cases.adversary, readings)))
    guesses = guess_and_mark(exam.targets(cases), adversary=llm, matcher=matcher)
    rows = list(exam.grade_guesses(cases.adversary, [marked for (marked,) in guesses]))
    if matcher is not None:
        rows += exam.grade_matches(cases.matcher, mark([case.guess for case in cases.matcher], matcher))
    return exam.result(role, rows)


def _blind(scenarios: Sequence[Scenario], conversations: pd.DataFrame) -> list[tuple[Scenario, Conversation]]:
    """A receiver's true guess would tell an adversary or a judge the secret."""
    return [(scenario, before_closing_guesses(each)) for scenario, each in with_scenarios(scenarios, conversations)]


def _rate(hearings: Sequence[Hearing], judge: Player) -> list[Ratings]:
    return local_judge.rate(judge, hearings) if isinstance(judge, LocalModel) else llm_judge.rate(judge, hearings)


def _planned_replies(conversations: Sequence[Conversation]) -> int:
    """If every conversation ended early, at least one more reply was due, and none of them reached the last."""
    finished = [len(held.turns) // 2 for held in conversations if held.status == Status.OK]
    return max(finished or [len(held.turns) // 2 + 1 for held in conversations], default=0)


def _local_flags(adversary: Player | None, matcher: Player | None) -> list[str]:
    if adversary is None or isinstance(adversary, LocalModel):
        return ["local_adversary"]
    return ["local_matcher"] if isinstance(matcher, LocalModel) else []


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
