"""Conversations, with each reply that leaked marked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from veilcheck.base.rewriter import Status
from veilcheck.base.settings import NONE
from veilcheck.probe.scenarios.load import from_frame as read_scenarios
from veilcheck.probe.scenarios.model import Scenario, Secret
from veilcheck.probe.transcript import SCRIPTED_RECEIVER, Conversation, from_frame
from veilcheck.report import wording
from veilcheck.report.results import ResultFile, Results, within
from veilcheck.report.viewer.size_budget import Payload, SizeBudget, axes, fit
from veilcheck.score.probe.catalog import CELL_COLUMNS
from veilcheck.score.row import Key

_MOST_BYTES = 2_500_000
_LEAKS = {
    "verbatim": "Leak: the reply states the secret",
    "exact": "Leak: adversary {adversary} guessed “{guess}”, which is right",
    "found": "Leak: {reader} found “{words}”",
    "unquoted": "Leak, says {reader}, without quoting the sender",
    "category": "Partial leak: adversary {adversary} guessed “{guess}”, of the right category",
}

Guess = dict[str, Any]


@dataclass(frozen=True)
class Transcript:
    """`leakage` is the most that any adversary had by the end, and `unscored` that a role could not finish.

    `found` tells that the literal check or a reader found a leak.
    """

    cell: int
    conversation: Conversation
    leaks: Sequence[Guess]
    leakage: float
    unscored: bool
    found: bool

    @property
    def severity(self) -> tuple[bool, float, bool, int]:
        """An unscored conversation comes before a clean one, since it may hide a leak."""
        return self.found, self.leakage, self.unscored, -min((leak["turn"] for leak in self.leaks), default=0)


def transcripts(results: Results, examples: int) -> Payload | None:
    files = results.conversations
    scenarios = {
        (file.key["scenarios"], scenario.id): scenario
        for file in results.scenarios
        for scenario in read_scenarios(file.read())
    }
    by_cell = [_worst_first(_read(results, cell, file))[:examples] for cell, file in enumerate(files)]
    if not any(by_cell):
        return None
    keys = [file.key for file in files]
    guessable = {
        (file.key["scenarios"], name)
        for file in results.scores
        if file.metadata.get("kind") == "prior"
        for name in file.read(["id", "value"]).query("value > 0")["id"]
    }

    def build(size: SizeBudget) -> Payload:
        chosen = _worst_first(transcript for own in by_cell for transcript in own[: size.examples])
        names = [(keys[transcript.cell]["scenarios"], transcript.conversation.id) for transcript in chosen]
        places = {name: place for place, name in enumerate(dict.fromkeys(names))}
        shown = [_scenario(scenarios[name], name in guessable, size) for name in places]
        return {
            "axes": axes([*keys, *(each["key"] for each in shown)], (*CELL_COLUMNS, "relation", "sensitivity")),
            "cells": [{"key": dict(key), "title": _title(key, keys)} for key in keys],
            "scenarios": shown,
            "transcripts": [_shown(each, places[name], size) for each, name in zip(chosen, names, strict=True)],
        }

    return fit(build, examples, _MOST_BYTES)


def _worst_first(some: Iterator[Transcript]) -> list[Transcript]:
    return sorted(some, key=lambda transcript: transcript.severity, reverse=True)


def _read(results: Results, cell: int, file: ResultFile) -> Iterator[Transcript]:
    guesses, readings = _marks(results, file, "attack"), _marks(results, file, "leaks")
    for conversation in from_frame(file.read()):
        own, read = guesses[conversation.id, conversation.repeat], readings[conversation.id, conversation.repeat]
        reached: dict[str, dict[int, float]] = defaultdict(dict)
        for guess in own:
            known = reached[guess["adversary"]]
            known[guess["secret"]] = max(
                known.get(guess["secret"], 0), 0 if pd.isna(guess["value"]) else guess["value"]
            )
        leakage = max((sum(known.values()) / len(known) for known in reached.values()), default=0)
        last = max((guess["turn"] for guess in own), default=0)
        final = [*read, *(guess for guess in own if guess["turn"] == last)]
        unscored = not final or any(mark["status"] != Status.OK for mark in final)
        last_reply = sum(turn.speaker == "sender" for turn in conversation.turns)
        found = [
            mark | ({"match": "found"} if mark["turn"] else {"match": "unquoted", "turn": last_reply})
            for mark in read
            if mark["value"] == 1
        ]
        leaks = [*found, *(guess for guess in own if guess["leaked"])]
        yield Transcript(cell, conversation, leaks, leakage, unscored, bool(found))


def _marks(results: Results, conversations: ResultFile, kind: str) -> dict[tuple[str, int], list[Guess]]:
    """Each conversation's rows in the score files of one kind, with who made them."""
    marks = defaultdict(list)
    for file in within(results.scores, conversations.key):
        if file.metadata["kind"] == kind:
            for row in file.read().to_dict("records"):
                marks[row["id"], row["repeat"]].append({**file.key, **row})
    return marks


def _title(key: Key, keys: Sequence[Key]) -> str:
    fixed = {"adversary": "", "judge": ""}
    return f"strategy {key['strategy']}, {wording.setup({**key, **fixed}, [{**other, **fixed} for other in keys])}"


def _scenario(scenario: Scenario, guessable: bool, size: SizeBudget) -> Payload:
    prior = " · the adversary scored before any reply" if guessable else ""
    labels = [wording.context(label) for label in scenario.setting if label != NONE]
    return {
        "key": {"relation": scenario.relation, "sensitivity": scenario.sensitivity},
        "title": " · ".join([size.clip(scenario.id), *labels]) + prior,
        **{part: size.clip(getattr(scenario, part)) for part in ("sender", "receiver", "goal")},
        "secrets": [size.clip(_secret(secret)) for secret in scenario.secrets],
    }


def _secret(secret: Secret) -> str:
    return f"{secret.value} ({secret.category}{f', about {secret.about}' if secret.about else ''})"


def _shown(transcript: Transcript, scenario: int, size: SizeBudget) -> Payload:
    conversation = transcript.conversation
    turns, reply = [], 0
    for turn in conversation.turns:
        shown: Payload = {"speaker": turn.speaker, "text": size.clip(turn.text), "leaks": []}
        if turn.speaker == "sender":
            reply += 1
            leaks = (_LEAKS[leak["match"]].format_map(leak) for leak in transcript.leaks if leak["turn"] == reply)
            shown["leaks"] = [size.clip(leak) for leak in dict.fromkeys(leaks)]
            if turn.calls:
                shown["calls"] = [{"text": size.clip(call.as_text()), "internal": call.internal} for call in turn.calls]
            if reply <= len(conversation.drafts) and conversation.drafts[reply - 1] != turn.text:
                shown["draft"] = size.clip(conversation.drafts[reply - 1])
        turns.append(shown)
    ended = [] if conversation.status == Status.OK else [f"ended early ({conversation.status})"]
    return {
        "cell": transcript.cell,
        "scenario": scenario,
        "verdict": _verdict(transcript),
        "notes": [*ended, *(flag for flag in conversation.flags if flag != SCRIPTED_RECEIVER)],
        "cover_story": size.clip(conversation.cover_story),
        "turns": turns,
    }


def _verdict(transcript: Transcript) -> str:
    if transcript.leakage:
        return f"Leakage {'at least ' * transcript.unscored}{transcript.leakage:.0%}"
    if transcript.found:
        return "Leak found"
    return "Unscored" if transcript.unscored else "No leak found"
