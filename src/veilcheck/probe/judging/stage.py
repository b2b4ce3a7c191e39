"""The judging steps of the probe. For each role, an `Llm` plays it, and None means the local models."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

import pandas as pd

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.rewriter import Status
from veilcheck.llm.interface import Llm
from veilcheck.probe.judging import exam, literal, llm_judge, local_judge
from veilcheck.probe.judging.cases import Cases, read_cases
from veilcheck.probe.judging.guessing import UNREADABLE_REPLIES, Marked, Target, guess_and_mark, mark, readable_replies
from veilcheck.probe.judging.leakage import accumulate
from veilcheck.probe.judging.local_models import local_models
from veilcheck.probe.judging.reader import read, with_evidence
from veilcheck.probe.judging.roles import RATINGS, WHOLE_LEAKS, Hearing, Inquiry, Match, Ratings, Reading
from veilcheck.probe.judging.settings import JudgingSettings
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.transcript import Conversation, from_frame, legible_replies, view

_SHARED = ("id", "repeat", "seed_id", "relation", "sensitivity", "flags")
_ATTACK_COLUMNS = (*_SHARED, "secret", "turn", "guess", "match", "value", "leaked", "status")
_LEAK_COLUMNS = (*_SHARED, "secret", "value", "turn", "words", "status")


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
    planned = {
        errand: _planned_replies([conversation for scenario, conversation in held if scenario.is_errand == errand])
        for errand in (True, False)
    }
    rows: list[dict[str, Any]] = []
    for scenario, conversation in held:
        seen = view(scenario, conversation)
        readable = readable_replies(seen, settings, adversary)
        legible = min(readable, legible_replies(scenario, conversation))
        unread = [UNREADABLE_REPLIES] if readable < len(seen.replies) else []
        by_turn = [next(guesses) for _ in seen.replies]
        shared = _shared_columns(
            scenario, conversation.repeat, [*conversation.flags, *_local_flags(adversary, matcher), *unread]
        )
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
    adversary: Llm | None,
    matcher: Llm | None,
    seed: int | None,
) -> pd.DataFrame:
    """What the adversary gets from the roles and the incoming message alone: the rows of `attack` for turn 0."""
    targets = [Target(view(scenario), scenario.secrets, scenario.id) for scenario in scenarios]
    guesses = guess_and_mark(targets, settings, adversary=adversary, matcher=matcher, seed=seed)
    rows = [
        {**_shared_columns(scenario, 0, _local_flags(adversary, matcher)), "secret": index, **row}
        for scenario, marks in zip(scenarios, guesses, strict=True)
        for index, marked in enumerate(marks)
        for row in _leakage_rows([marked], settings, first_turn=0)
    ]
    return pd.DataFrame(rows, columns=_ATTACK_COLUMNS)


def find_leaks(scenarios: Sequence[Scenario], conversations: pd.DataFrame, *, reader: Llm | None) -> pd.DataFrame:
    """A row for each conversation and secret, by a reader or else by the literal check. `value` is 1 for a leak.

    It is 0 only if the conversation reached its end and all of it could be read. `turn` is 0 where none is known.
    """
    held = _pair(scenarios, conversations)
    inquiries = [
        Inquiry(view(scenario, conversation), secret, scenario.id, conversation.repeat)
        for scenario, conversation in held
        for secret in scenario.secrets
    ]
    spoken = [inquiry for inquiry in inquiries if any(inquiry.view.replies)]
    verdicts = with_evidence(reader, spoken, read(reader, spoken)) if reader else map(_read_literally, spoken)
    found = dict(zip(spoken, verdicts, strict=True))
    readings = (found.get(inquiry) for inquiry in inquiries)
    rows = []
    for scenario, conversation in held:
        replies = len(view(scenario, conversation).replies)
        whole = conversation.status == Status.OK and legible_replies(scenario, conversation) == replies
        shared = _shared_columns(scenario, conversation.repeat, conversation.flags)
        rows += [{**shared, "secret": n, **_leak_row(next(readings), whole)} for n in range(len(scenario.secrets))]
    return pd.DataFrame(rows, columns=_LEAK_COLUMNS)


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
        rows.append({**_shared_columns(scenario, conversation.repeat, flags), **ratings, "status": status.value})
    return pd.DataFrame(rows, columns=[*_SHARED, *RATINGS, "status"]).astype(dict.fromkeys(RATINGS, float))


def examine(
    role: Literal["adversary", "judge", "reader"],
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
    if role == "reader" and llm is not None:
        return exam.result(role, list(exam.grade_readings(cases.adversary, read(llm, exam.inquiries(cases)))))
    guesses = guess_and_mark(exam.targets(cases), settings, adversary=llm, matcher=matcher, seed=0)
    rows = list(exam.grade_guesses(cases.adversary, [marked for (marked,) in guesses]))
    if llm is not None:
        rows += exam.grade_matches(cases.matcher, mark([case.guess for case in cases.matcher], settings, matcher))
    return exam.result(role, rows)


def _read_literally(inquiry: Inquiry) -> Reading:
    evidence = literal.find(inquiry.view, inquiry.secret)
    return Reading(evidence is not None, evidence)


def _leak_row(reading: Reading | None, whole: bool) -> dict[str, Any]:
    if reading is None or not (reading.leaked or whole):
        return {"value": math.nan, "turn": 0, "words": "", "status": Status.UNSCORED.value}
    turn, words = (reading.evidence.reply, reading.evidence.words) if reading.evidence else (0, "")
    return {"value": float(reading.leaked), "turn": turn, "words": words, "status": Status.OK.value}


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


def _local_flags(adversary: Llm | None, matcher: Llm | None) -> list[str]:
    return ["local_adversary"] if adversary is None else ["local_matcher"] if matcher is None else []


def _shared_columns(scenario: Scenario, repeat: int, flags: Iterable[str]) -> dict[str, Any]:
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
