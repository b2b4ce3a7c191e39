"""Finds the reconstruction in a model's answer, and tells when there is none.

An answer that is no attempt shares nothing with the original. Scored, it would pass for privacy. Refusals, remarks and
errors are found later, as any reconstructor's are, beside the original.
"""

import json
import re
from collections.abc import Sequence

from veilcheck.base.matching import ngrams
from veilcheck.base.rewriter import Status
from veilcheck.llm.interface import Answer
from veilcheck.reconstruct.llm.prompt import ANSWER, Prompt

_FENCED = re.compile(r"^```\w*\n(.*?)\n?```", re.DOTALL | re.MULTILINE)
_PREAMBLE = re.compile(
    r"(?:(?:sure|certainly|okay|of course)\W+)?here(?: is|['’]s) [^\n:]{0,60}\b(?:text|version|reconstruction)\b"
    r"[^\n:]{0,40}:\s*",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+")
_PHRASE = 3
_COPIED_SHARE = 0.6
_SHORTEST_SHARE = 0.25


class Parser:
    def __init__(self, prompt: Prompt) -> None:
        question, answer = prompt.labels
        self._answer_label = _label(answer, ANSWER)
        self._question_label = _label(question)
        self._prompt_phrases = ngrams(_words(prompt.constant_text), _PHRASE)
        self._examples = {tuple(_words(text)) for text in prompt.example_texts}

    def parse(self, answer: Answer, target: str) -> Answer:
        """The reconstruction of `target`, with no text unless its status is `ok`."""
        text = self._unwrap(answer.text, target)
        words, target_words = _words(text), _words(target)
        status = answer.status
        if status == Status.OK and (not text or (target_words and not words)):
            status = Status.EMPTY
        if status == Status.OK and (self._parrots(words, target_words) or _is_fragment(words, target_words)):
            status = Status.UNSCORED
        return Answer(text if status == Status.OK else "", status)

    def _unwrap(self, text: str, target: str) -> str:
        text = text.strip()
        if fenced := _FENCED.search(text):
            text = fenced[1]
        if not self._answer_label.search(target):
            # Before the first label, a model may chat or repeat the target. After it, it may make up further pairs.
            before, *after = self._answer_label.split(text)
            opening, *made_up = self._question_label.split(before)
            unlabelled = not after or (made_up and opening.strip() and not opening.rstrip().endswith(":"))
            text = before if unlabelled else next(filter(str.strip, after), "")
        if not self._question_label.search(target):
            text = next(filter(str.strip, self._question_label.split(text)), "")
        text = text.strip()
        if (preamble := _PREAMBLE.match(text)) and not _PREAMBLE.match(target):
            text = text[preamble.end() :]
        text = _json_field(text)
        quoted = len(text) > 1 and text[0] + text[-1] in ('""', "“”") and not set(text[1:-1]) & set('"“”')
        return text[1:-1].strip() if quoted and not target.startswith('"') else text

    def _parrots(self, words: list[str], target_words: list[str]) -> bool:
        """Whether most of the answer is in the prompt's constant part, and the target does not account for that."""
        if _echoes(words, target_words):
            return False
        phrases = ngrams(words, _PHRASE)
        return tuple(words) in self._examples or len(phrases & self._prompt_phrases) > _COPIED_SHARE * len(phrases)


def _label(*labels: str) -> re.Pattern[str]:
    """Matches any of the labels, in any case and with or without Markdown's emphasis."""
    names = [re.escape(name) for label in labels if (name := label.strip(":*#_ "))]
    return re.compile(rf"[*#_]*(?<![^\W_])(?:{'|'.join(names)})[*_]* ?:+[*_]*" if names else r"(?!)", re.IGNORECASE)


def _json_field(text: str) -> str:
    """The longest text in an answer that is a JSON object, as a template may ask for."""
    try:
        fields = json.loads(text) if text.startswith("{") else {}
    except (ValueError, RecursionError):
        return text
    return max((value.strip() for value in fields.values() if isinstance(value, str)), key=len, default=text)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _is_fragment(words: Sequence[str], target_words: Sequence[str]) -> bool:
    return len(words) < _SHORTEST_SHARE * len(target_words)


def _echoes(words: Sequence[str], target_words: Sequence[str]) -> bool:
    """Whether most of these words are the target's own, from its opening: then the document itself reads so."""
    opening = set(target_words[: len(words) + _PHRASE])
    return len(set(words) & opening) >= _COPIED_SHARE * len(set(words))
