"""Reconstruction by a language model."""

import logging
from collections import Counter
from collections.abc import Sequence

from veilcheck.base.rewriter import Rewritten, Status
from veilcheck.llm.interface import Answer, Llm, Request
from veilcheck.reconstruct.parsing import Parser
from veilcheck.reconstruct.prompt import Example, Prompt, read_template
from veilcheck.reconstruct.settings import ReconstructorSettings

_log = logging.getLogger(__name__)
_ROOM_FOR_A_LABEL = 24
TOO_LONG_REMEDY = "Lower the reconstructor's example_tokens, shorten its prompt, or use a model with a longer context"
_FAULTS = {
    Status.UNSCORED: "copied the prompt or were a mere fragment",
    Status.TOO_LONG: f"did not fit the model's context beside the examples. {TOO_LONG_REMEDY}",
}


class Questions:
    """The requests of one reconstructor with one set of examples. Building them sends nothing."""

    def __init__(self, settings: ReconstructorSettings, examples: Sequence[Example]) -> None:
        template = read_template(settings.prompt) if settings.prompt else None
        self.prompt = Prompt([example.cut(settings.example_tokens) for example in examples], template)
        # Greedy decoding is the stronger attack, but its repeats would all be the same.
        self._temperature = float(settings.repeats > 1) if settings.temperature is None else settings.temperature

    def requests(self, texts: Sequence[str], ids: Sequence[str], repeats: int = 1) -> list[Request]:
        """One request for each repeat of each text that is not empty."""
        return [
            Request(
                self.prompt.messages(text), _token_limit(text), self._temperature, item, repeat, detect_refusal=True
            )
            for repeat in range(repeats)
            for text, item in zip(texts, ids, strict=True)
            if text.strip()
        ]


class LlmReconstructor:
    def __init__(self, questions: Questions, llm: Llm) -> None:
        self._questions = questions
        self._parser = Parser(questions.prompt)
        self._llm = llm

    def answers(self, texts: Sequence[str], ids: Sequence[str], repeats: int = 1) -> list[Answer]:
        """An answer for each text, repeat after repeat."""
        replies = iter(self._llm.complete(self._questions.requests(texts, ids, repeats)))
        return [
            self._parser.parse(next(replies), text) if text.strip() else Answer("", Status.EMPTY)
            for _ in range(repeats)
            for text in texts
        ]

    def rewrite(self, texts: Sequence[str], ids: Sequence[str]) -> Rewritten:
        """A row that is not `ok` keeps the text that it came with."""
        answers = self.answers(texts, ids)
        return Rewritten(
            [answer.text or text for answer, text in zip(answers, texts, strict=True)],
            [answer.status for answer in answers],
        )


def warn_of_faults(llm: str, statuses: Sequence[Status]) -> None:
    """Tell of the faults whose cause lies in the prompt. The LLM's client tells of the others."""
    for status, count in Counter(statuses).items():
        if status in _FAULTS:
            _log.warning("%s: %d of %d reconstructions (%s) %s.", llm, count, len(statuses), status, _FAULTS[status])


def _token_limit(text: str) -> int:
    """Room for a text of the same length, by its words or its bytes, but little for a model that starts to loop."""
    return max(2 * len(text.split()), len(text.encode(errors="replace")) // 3) + _ROOM_FOR_A_LABEL
