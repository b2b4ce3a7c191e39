"""What a corpus mechanism is given as its `llm`."""

import re
from collections.abc import Iterable, Sequence

from veilcheck.base.rewriter import Status
from veilcheck.llm.asker import Asker, listed_prompts
from veilcheck.llm.interface import Answer, Llm, Message, Request

_TEMPERATURE = 0.7
_WHOLE_SENTENCES = re.compile(r""".*(?:[.!?](?=["”')]*(?:\s|$))|[。！？])["”')]*""", re.DOTALL)


class Writer(Asker):
    """It samples, and numbers its prompts from `start` + 1, so that the same prompt twice gives two texts."""

    def __init__(self, llm: Llm | None, start: int = 0) -> None:
        super().__init__(llm)
        self._asked = start

    def ask(
        self, prompts: Iterable[str], *, words: Sequence[Sequence[str]] = (), max_tokens: int | None = None
    ) -> list[str | None]:
        """A text for each prompt, or None. One that reaches `max_tokens` ends with its last whole sentence.

        `words` has a list for each prompt. A `local` model is steered to them, and any other is asked to use them.
        """
        listed = listed_prompts(prompts)
        requests = [
            Request(
                (Message("user", prompt),),
                max_tokens,
                _TEMPERATURE,
                item=str(self._asked + place + 1),
                detect_refusal=True,
                opening_suffices=max_tokens is not None,
                favoured=tuple(favoured),
            )
            for place, (prompt, favoured) in enumerate(zip(listed, words or [()] * len(listed), strict=True))
        ]
        self._asked += len(listed)
        answers = self.client.complete(requests)
        return self._texts(list(map(_cut_back, answers)) if max_tokens else answers)


def _cut_back(answer: Answer) -> Answer:
    if answer.status is not Status.TRUNCATED or not answer.text:
        return answer
    whole = _WHOLE_SENTENCES.match(answer.text)
    return Answer(whole[0] if whole else answer.text)
