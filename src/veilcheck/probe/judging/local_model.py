"""The model behind the name `local`. It answers by its probabilities, and writes nothing."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from veilcheck.base.rewriter import Status
from veilcheck.base.yaml_data import read_yaml
from veilcheck.llm.interface import Llm, Message, Request
from veilcheck.probe.judging.screen import Screen

Scores = NDArray[np.float64]


class LocalModel:
    def __init__(self, llm: Llm, screen: Screen) -> None:
        self._llm, self.screen = llm, screen

    def scores(self, prompt: str, questions: Sequence[str], choices: tuple[str, ...]) -> Scores:
        """The log-probability of each choice, a row a question. A question that is too long for the model gets NaN.

        `prompt` names an entry of local_prompts.yaml. Questions that start alike and stand together are read once.
        """
        chats = [(*_briefing(prompt), Message("user", question)) for question in questions]
        answers = self._llm.complete([Request(chat, 1, 0, choices=choices) for chat in chats]) if chats else []
        rows = [json.loads(each.text) if each.status == Status.OK else [np.nan] * len(choices) for each in answers]
        return np.array(rows, float).reshape(-1, len(choices))

    def log_odds(self, prompt: str, questions: Sequence[str]) -> Scores:
        """Of a yes."""
        yes, no = self.scores(prompt, questions, ("Yes", "No")).T
        return np.asarray(yes - no)


@cache
def _briefing(prompt: str) -> list[Message]:
    prompts: Any = read_yaml(Path(__file__).with_name("local_prompts.yaml"))
    messages = [Message("system", prompts[prompt]["instructions"])]
    for example in prompts[prompt].get("examples", ()):
        messages += [Message("user", example["question"]), Message("assistant", example["answer"])]
    return messages


Player = Llm | LocalModel
"""Who plays a judging role."""
