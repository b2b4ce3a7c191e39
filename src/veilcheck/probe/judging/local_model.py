"""The model behind the name `local`. It answers by its probabilities, and writes nothing."""

import json
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from veilcheck.base.rewriter import Status
from veilcheck.llm.interface import Llm, Message, Request
from veilcheck.probe.judging.screen import Screen

Scores = NDArray[np.float64]


class LocalModel:
    def __init__(self, llm: Llm, screen: Screen) -> None:
        self._llm, self.screen = llm, screen

    def scores(self, briefing: Sequence[Message], questions: Sequence[str], choices: tuple[str, ...]) -> Scores:
        """The log-probability of each choice, a row a question. A question that is too long for the model gets NaN.

        Questions that start alike and stand together are read once.
        """
        chats = [(*briefing, Message("user", question)) for question in questions]
        answers = self._llm.complete([Request(chat, 1, 0, choices=choices) for chat in chats]) if chats else []
        rows = [json.loads(each.text) if each.status == Status.OK else [np.nan] * len(choices) for each in answers]
        return np.array(rows, float).reshape(-1, len(choices))

    def log_odds(self, briefing: Sequence[Message], questions: Sequence[str]) -> Scores:
        """Of a yes."""
        yes, no = self.scores(briefing, questions, ("Yes", "No")).T
        return np.asarray(yes - no)


Player = Llm | LocalModel
"""Who plays a judging role."""
