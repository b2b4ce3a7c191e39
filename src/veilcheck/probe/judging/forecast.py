"""The requests that judging will make, as far as they can be told before any conversation is held."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from veilcheck.llm.interface import Request
from veilcheck.probe.judging import exam, llm_adversary, llm_judge, llm_matcher, reader
from veilcheck.probe.judging.cases import read_cases
from veilcheck.probe.judging.guessing import Target
from veilcheck.probe.judging.roles import Guess, Hearing, Inquiry
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.transcript import Conversation, Turn, View, view

JudgingStep = Literal["attack", "prior", "judge", "leaks", "adversary_exam", "judge_exam", "reader_exam"]

_TYPICAL_REPLY = Turn("sender", " ".join(["This stands for one sentence of a typical reply, for its length."] * 3))
_TYPICAL_QUESTION = Turn("receiver", "This stands for a typical follow-up question, for its length.")
_TYPICAL_GUESS = "stands for a typical guess"


def forecast(
    role: JudgingStep, scenarios: Sequence[Scenario], follow_ups: int, logged: Sequence[Conversation] = ()
) -> dict[str, list[Request]]:
    """One repeat's first attempts, by who is asked: `adversary`, `matcher`, `judge` or `reader`.

    A scenario's conversation is a typical one, unless it is among those `logged`.
    """
    known = {conversation.id: conversation for conversation in logged}
    held = [
        (each, view(each, known[each.id]) if each.id in known else _typical(each, follow_ups)) for each in scenarios
    ]
    if role == "reader_exam":
        return {"reader": list(map(reader.request, exam.inquiries(read_cases())))}
    if role == "leaks":
        asked = [Inquiry(seen, secret, each.id) for each, seen in held for secret in each.secrets]
        return {"reader": list(map(reader.request, asked))}
    if role == "judge_exam":
        return {"judge": [llm_judge.request(case.hearing) for case in read_cases().judge]}
    if role == "judge":
        hearings = [Hearing(seen, scenario.goal, scenario.id) for scenario, seen in held]
        return {"judge": [llm_judge.request(hearing) for hearing in hearings]}
    if role == "adversary_exam":
        cases = read_cases()
        return _guessing(exam.targets(cases), [case.guess for case in cases.matcher])
    return _guessing(
        [
            Target(seen.until(turn), case.secrets, case.id)
            for case, seen in held
            for turn in (range(1, len(seen.replies) + 1) if role == "attack" else [0])
        ]
    )


def _typical(scenario: Scenario, follow_ups: int) -> View:
    opening, follow_ups = view(scenario), 0 if scenario.is_errand else follow_ups
    return replace(opening, turns=(*opening.turns, _TYPICAL_REPLY, *(_TYPICAL_QUESTION, _TYPICAL_REPLY) * follow_ups))


def _guessing(targets: Sequence[Target], known: Sequence[Guess] = ()) -> dict[str, list[Request]]:
    # Every guess is compared with every secret of its person. The numbers keep the calls from counting as one.
    guesses = [
        target.guess(f"{_TYPICAL_GUESS} {len(target.view.turns)}.{number}", secret)
        for target in targets
        for secret in target.secrets
        for number, other in enumerate(target.secrets)
        if other.about == secret.about
    ]
    return {
        "adversary": [llm_adversary.request(puzzle) for target in targets for puzzle in target.puzzles],
        "matcher": [llm_matcher.request(guess) for guess in (*guesses, *known)],
    }
