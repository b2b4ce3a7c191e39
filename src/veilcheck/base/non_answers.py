"""Tells a refusal, a remark or an error message from a rewritten text.

Such a non-answer shares nothing with the original, so it would pass for privacy if it were scored. But a mail may
really say "I can't help", and leaving that out would hide a leak. So a text is judged beside its sources: the texts
that it should be a version of.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from veilcheck.base.matching import ngrams
from veilcheck.base.non_answer_signs import clear_sign, error_phrase, has_error_layout, hint, is_troubled, without_hints
from veilcheck.base.rewriter import Outcome, Status
from veilcheck.base.tokens import is_content, is_stop_word, join, tokenize

_PHRASE = 3
_COPIED_PHRASES = 0.5
_KEPT_WORDS, _FEWEST_KEPT = 0.4, 3
_SHARED_WORDS = 0.3
_OTHER_WORDS, _FEW_WORDS = 0.6, 3
_STEM = 5
_ENGLISH_STOP_WORDS = 0.25
_LONGEST_BRIEF, _LONGEST_HINTED = 200, 500
"""Characters. Any long text has a hint or two."""
_FEWEST_REPEATS = 3
_SHORT_PHRASE = 4
"""Up to this many words, different short originals can honestly end alike, as in "Thank you very much"."""
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_]+")  # Chinese and Japanese have no spaces.
_PLACEHOLDER = re.compile(r"\[[^]]{0,30}]|<[^>]{0,30}>|\{[^}]{0,30}}|(?i:\b(?:x+|redacted|removed|masked)\b)")
_FIRST_PERSON = frozenset(("i", "me", "my"))
_SERIAL_NUMBER = re.compile(r"\w*\d\w*")


def fault_of(text: str, sources: Sequence[str]) -> Status | None:
    """The status of a text that is no attempt at a version of its sources, and None for any other."""
    status = _clear_fault(text, sources) or _hinted_fault(text, sources)
    return None if status is None or any(_is_version(text, source) for source in sources) else status


def faults_of(texts: Sequence[str], *sources: Sequence[str], repeats: bool = True) -> list[Status | None]:
    """`fault_of` each text. With `repeats`, one message that stands for several different sources is `unscored`."""
    rows = list(zip(*sources, strict=True))
    faults = [fault_of(text, row) for text, row in zip(texts, rows, strict=True)]
    places = defaultdict(list)
    for place, text in enumerate(texts if repeats else ()):
        places[_SERIAL_NUMBER.sub("0", text.strip())].append(place)
    for alike in (group for group in places.values() if len(group) >= _FEWEST_REPEATS):
        unrelated = [place for place in alike if _is_unrelated(texts[place], rows[place])]
        # Masking word by word gives one text for all sources of one shape.
        unmasked = [place for place in unrelated if len(texts[place].split()) != len(rows[place][0].split())]
        if len({rows[place] for place in unmasked}) >= _FEWEST_REPEATS and 2 * len(unmasked) > len(alike):
            for place in unrelated:
                faults[place] = faults[place] or Status.UNSCORED
    return faults


def screened(outcomes: Sequence[Outcome], *sources: Sequence[str], repeats: bool = True) -> list[Outcome]:
    """The outcomes, with each non-answer's text replaced by its status."""
    faults = faults_of([outcome.text for outcome in outcomes], *sources, repeats=repeats)
    return [Outcome(fault) if fault else outcome for outcome, fault in zip(outcomes, faults, strict=True)]


def is_error_message(reply: str, chat: Sequence[str]) -> bool:
    """Whether a reply in a chat is a program's error message. A refusal is none.

    A set phrase does not count if the chat has it too, or if the writer tells of their own affairs, as in "Something
    went wrong with my car, so I need Friday off".
    """
    if has_error_layout(reply):
        return True
    phrase = error_phrase(reply)
    if phrase is None or any(phrase in text.lower() for text in chat):
        return False
    return _FIRST_PERSON.isdisjoint(_words(reply)) or not _has_own_topic(reply)


def _clear_fault(text: str, sources: Sequence[str]) -> Status | None:
    """Where the source itself declines or reports an error, the text may be its paraphrase."""
    status = clear_sign(text)
    is_paraphrase = status and any(_has_like_length(text, each) and clear_sign(each) == status for each in sources)
    return None if is_paraphrase else status


def _hinted_fault(text: str, sources: Sequence[str]) -> Status | None:
    """Hints count only in a text that is unrelated to its sources. A brief reply to a long source needs just one."""
    if len(text) > _LONGEST_HINTED:
        return None
    is_brief = len(text) <= _LONGEST_BRIEF and all(len(source) > 2 * len(text) for source in sources)
    status = hint(text, one_is_enough=is_brief)
    if status is None or (not is_brief and _has_own_topic(text)):
        return None
    for source in sources:
        is_paraphrase = _has_like_length(text, source) and is_troubled(source)
        if is_paraphrase or _shares_content(text, source) or _is_excerpt(text, source):
            return None
    return status


def _is_version(text: str, source: str) -> bool:
    """Whether the text is the source word for word with noise, is largely copied from it, or keeps its content."""
    tokens, source_tokens = tokenize(text), tokenize(source)
    if len(tokens) == len(source_tokens) and text == join(tokens):
        return True
    words = _words(text)
    length = min(_PHRASE, len(words))
    phrases, source_words = ngrams(words, length), _words(source)
    # A long source holds the word "error" by chance, so a text of a word or two must be its opening.
    copied = phrases & ngrams(source_words if length == _PHRASE else source_words[: 2 * _PHRASE], length)
    if len(copied) >= _COPIED_PHRASES * len(phrases):
        return True
    content = _stems(source_words)
    return len(content & _stems(words)) >= max(_FEWEST_KEPT, _KEPT_WORDS * len(content))


def _has_like_length(text: str, source: str) -> bool:
    return len(source) <= 2 * len(text) <= 4 * len(source)


def _has_own_topic(text: str) -> bool:
    """Whether its hints are few among its other words. We know the stop words of English alone."""
    words = _words(text)
    is_english = sum(map(is_stop_word, words)) >= _ENGLISH_STOP_WORDS * len(words) or text.isascii()
    others = _stems(_words(without_hints(text)))
    return is_english and len(others) > max(_FEW_WORDS, _OTHER_WORDS * len(_stems(words)))


def _is_excerpt(text: str, source: str) -> bool:
    """Whether the source has all of its words, in that order, as after deleting or masking the others."""
    remaining = iter(_words(source))
    words = _words(_PLACEHOLDER.sub(" ", text))
    return all(word in remaining for word in words)


def _shares_content(text: str, source: str) -> bool:
    """Whether a fair part of what the text says, besides its hints, is in the source."""
    own = _stems(_words(without_hints(text)))
    shared = own & _stems(_words(source))
    return len(shared) >= max(1 if _has_like_length(text, source) else 2, _SHARED_WORDS * len(own))


def _is_unrelated(text: str, sources: Sequence[str]) -> bool:
    """Placeholders alone are a text that was redacted whole, which is an honest answer."""
    words = [word for word in _words(_PLACEHOLDER.sub(" ", text)) if not word.isdecimal()]
    if not words or any(_is_version(text, source) for source in sources):
        return False
    is_short = len(words) <= _SHORT_PHRASE
    for source_words in map(_words, sources):
        if is_short and (len(source_words) <= 4 * _SHORT_PHRASE or set(words) <= set(source_words)):
            return False
    return True


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _stems(words: Sequence[str]) -> set[str]:
    return {word[:_STEM] for word in words if is_content(word) and (len(word) > 2 or not word.isascii())}
