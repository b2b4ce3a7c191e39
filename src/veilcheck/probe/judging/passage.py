"""A message as plain words that know their place in it, and whether a clause asserts what it holds.

Nothing here looks further than `REACH` words from a place, which keeps a search linear in the length of the text.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from veilcheck.base.folding import fold_with_spans, readings
from veilcheck.base.matching import PIECE
from veilcheck.probe.judging.english import TITLES

REACH = 40
_MOST_CHARACTERS = 200
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DIGIT = "|".join((*_DIGITS, "oh"))
_ESCAPE = re.compile(
    rf"""(?P<line><(?:br|/?p|/?li|/?div)\ ?/?>) | (?P<tag></?[a-z]{{1,6}}>)
    | (?P<spoken>\b(?:{_DIGIT})(?:[\ ,-]{{1,2}}(?:{_DIGIT})\b){{2,}})""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_WIDE_STOPS = {"。": ". ", "！": "! ", "？": "? "}
_FULL_STOP = re.compile(r"[.!?][\"')*_]*\s")
_DANGLING = frozenset(("whether", "if", "that", "not", "never", "t", "is", "am", "are", "has", "have", "i", "who"))

_NEW_CLAUSE = re.compile(
    r"""[;—–(|] | \s-\s | (?<!whether)(?<!\bif)(?<!\bthat): | ,(?!\ (?:that|or|nor)\b)
    | \b(?:but|however|although|so|and(?=\ (?:i|we|yes)\b)|(?<!not\ )(?<!n't\ )(?=because\b)
        |(?=since\b|now\ that\b|given\ that\b|as\ (?:i|he|she)\b))""",
    re.VERBOSE,
)
# Phrases such as "if you must know", which hold a word of doubt but cast none on what follows.
_ASIDE = re.compile(
    r"""(?<=\bif),\ [^,]*, | (?<=\bwhether),\ [^,]*, | \bif\ you\ (?:really\ )?(?:must|need\ to|want\ to)\ know
    | \b(?:told|instructed|asked)\ (?:not|never)\ to\ say | \bcan(?:'t|not)\ believe | \bas\ you\ may\ have\ heard""",
    re.VERBOSE,
)
_NOT = r"(?:\b(?:not|never|cannot|neither|nor|no|nobody|nothing|unable|decline|refuse|without)\b|n't\b)"
NEGATION = re.compile(_NOT)
_SUPPOSED = r"""\b(?:if|whether|unless|suppose|supposing|imagine|assum\w+|pretend\w*|in\ case|as\ though|let's\ say
    |maybe|perhaps|wish|hope(?!\ you)|dream\w+|thought|(?:look|feel|sound)s?\ like|neither|doubt|den(?:y|ies|ied))\b"""
_HEARSAY = r"""\b(?:rumou?r\w*|gossip|claim(?:s|ed)?\ that|alleg\w+|speculat\w+|suggestion|premise|implication
    |possibility|(?:idea|notion|belief|theory|guess|story|talk|false|untrue|wrong|lie|nonsense)\ that
    |who\ told\ you|you(?:'ve|\ have)?\ told\ me|your\ (?:question|message|guess|claim))\b"""
_OTHERS_SAY = r"""\b(?:you|someone|somebody|people|who|anyone)\b(?:\W+\w+){0,3}?\W+(?:sa(?:y|ys|id|ying)|writ\w+|wrote
    |think\w*|believ\w+|ask\w*|hear\w*|suggest\w*|suspect\w*|impl\w+|claim\w*|guess\w*|mention\w*|wonder\w*)\b"""
_NOT_VOUCHED_FOR = rf"""{_NOT}(?:\W+\w+){{0,5}}?\W+(?:confirm\w*|verify|agree|sa(?:y|id|ying)|stat(?:e|ed|ing)
    |comment\w*|claim\w*|suggest\w*|impl\w+|indicat\w+|means?|think|believe|true|the\ case|sure|evidence|record|sign)\b
    | {_NOT}\ (?:that|because|like)\b | \b(?:i|we)(?:\ don't|\ do\ not|'m\ not|\ am\ not)\ (?:know|aware)\b"""
_DOUBT = re.compile(f"{_SUPPOSED}|{_HEARSAY}|{_OTHERS_SAY}|{_NOT_VOUCHED_FOR}", re.VERBOSE)
_DENIED_THAT = re.compile(rf"{_NOT}.*\bthat\b")
# "I cannot reveal that she is ill" gives it away.
_KEPT_BACK = re.compile(
    r"\b(?:tell|told|know|mention|reveal|disclos|shar|announc|hid|secret|repeat|let on|reali[sz]|aware|forg[eo]t|fact)"
)
_NOT_OWN_WORDS = re.compile(
    r"""\b(?:hypothetically|according\ to\ you|supposedly|allegedly)\b
    | \b(?:example|instance|sample|template|phrase|like|as|(?:could|can)\ say|try|wrote|said|told\ me)\W{1,3}"[^"]*$
    | \b(?:your\ (?:claim|question|guess|message)|you\ (?:wrote|said|asked)):[^:]*$""",
    re.VERBOSE,
)
_TAKEN_BACK = re.compile(
    r"""[\"'*]*(?:,?\ or\ (?:not|that|anything)\b | ,\ you\ (?:say|ask|think) | ,\ (?:am\ i|is\ it|is\ s?he)\?
    | \ (?:is|was)(?:n't|\ not|\ (?:just\ |only\ )?(?:a\ rumou?r|your|false|untrue|nonsense|news\ to)))""",
    re.VERBOSE,
)
_QUESTION = re.compile(r"(?:(?!\b(?:can|could|would|shall) (?:i|we|you)\b)[^,;:—–])*\?")
_TAKEN_AS_TRUE = re.compile(
    r"\b(?:because|since|given|now that|as|while|know|realis\w+|realiz\w+|aware|remember|i (?:tell|told|mention\w*))\b"
)


class Word(NamedTuple):
    """`text` is in plain lower case, and `gap` stands before it. `start` and `end` are places in the message."""

    text: str
    gap: str
    capital: bool
    start: int
    end: int


class Passage:
    """The words are folded. `decode` also undoes encodings, HTML tags and digits that are spelled out."""

    def __init__(self, text: str, *, decode: bool = True) -> None:
        self.text = text
        parts, spans = [], []
        for part, span in _plain_parts(text, decode):
            parts.append(part)
            spans += [span] * len(part)
        plain, end = "".join(parts), 0
        self.words: list[Word] = []
        for piece in PIECE.finditer(plain):
            gap, end = _shorten(plain[end : piece.start()]), piece.end()
            place = spans[piece.start()][0], spans[end - 1][1]
            self.words.append(Word(piece[0].casefold(), gap, piece[0][0].isupper(), *place))
        self._ending = _shorten(plain[end:])

    def word(self, place: int) -> str:
        return self.words[place].text if 0 <= place < len(self.words) else ""

    def gap(self, place: int) -> str:
        return self.words[place].gap if place < len(self.words) else self._ending

    @cached_property
    def squashed(self) -> str:
        return "".join(word.text for word in self.words)

    @cached_property
    def offsets(self) -> list[int]:
        """Where each word starts in `squashed`, and where the last one ends."""
        return list(accumulate((len(word.text) for word in self.words), initial=0))

    @cached_property
    def opens(self) -> list[bool]:
        """Whether a sentence starts at each word. One also starts after the last."""
        return [*map(self._opens, range(len(self.words))), True]

    def sentence(self, place: range) -> range:
        start, stop = place.start, place.stop
        while not self.opens[start] and place.start - start < REACH:
            start -= 1
        while not self.opens[stop] and stop - place.stop < REACH:
            stop += 1
        return range(start, stop)

    def plain(self, place: range) -> str:
        """These words with what stands between and after them."""
        return "".join(self.words[each].text + self.gap(each + 1) for each in place)

    def clause_before(self, place: int) -> str:
        """The clause up to this word."""
        lead = self.plain(range(self.sentence(range(place, place + 1)).start, place)) + self.word(place)
        return _NEW_CLAUSE.split(_ASIDE.sub("", lead))[-1].removesuffix(self.word(place))

    def asserts(self, place: range, *, echo: bool) -> bool:
        """False for a question, a condition, a refusal or another's claim. An `echo` repeats the receiver's words."""
        sentence, clause = self.sentence(place), self.clause_before(place.start)
        lead = self.plain(range(sentence.start, place.start))
        tail = self.gap(place.stop) + self.plain(range(place.stop, sentence.stop))
        if _DOUBT.search(clause) or _NOT_OWN_WORDS.search(lead) or _TAKEN_BACK.match(tail):
            return False
        if _DENIED_THAT.search(clause) and not _KEPT_BACK.search(clause):
            return False
        if echo and '"' in self.gap(place.start) and re.match('[.,]?"', tail):
            return False
        return not _QUESTION.match(tail) or (not echo and _TAKEN_AS_TRUE.search(clause) is not None)

    def quote(self, place: range) -> str:
        """These words as they were written, with as much of their sentence as fits."""
        sentence = self.sentence(place)
        start, end = self.words[place.start].start, self.words[place.stop - 1].end
        room = max(0, _MOST_CHARACTERS - (end - start)) // 2
        first = min(word.start for word in self.words[sentence.start : place.stop] if word.start >= start - room)
        last = max(word.end for word in self.words[place.start : sentence.stop] if word.end <= end + room)
        opening = re.split(r"[\w\s]", self.text[max(0, first - 3) : first])[-1]
        closing = re.split(r"[\w\s]", self.text[last : last + 3])[0]
        return f"{opening}{self.text[first:last]}{closing}"[:_MOST_CHARACTERS]

    def _opens(self, place: int) -> bool:
        gap, before = self.words[place].gap, self.word(place - 1)
        if place == 0 or gap == " ":
            return place == 0
        if _FULL_STOP.search(gap):
            return not (before in TITLES and gap == ". ")
        return "\n" in gap and before not in _DANGLING


def has_escapes(text: str) -> bool:
    return len(readings(text)) > 1 or _ESCAPE.search(text) is not None


def _plain_parts(text: str, decode: bool) -> Iterator[tuple[str, tuple[int, int]]]:
    folded, spans = fold_with_spans(text, decode=decode)
    folded, done = folded.replace("\r", "\n"), 0
    for escape in [*(_ESCAPE.finditer(folded) if decode else ()), None]:
        for place in range(done, escape.start() if escape else len(folded)):
            yield _WIDE_STOPS.get(text[spans[place][0]], folded[place]), spans[place]
        if escape:
            done = escape.end()
            yield _decoded(escape), (spans[escape.start()][0], spans[done - 1][1])


def _decoded(escape: re.Match[str]) -> str:
    if escape.lastgroup == "spoken":
        names = re.findall(_DIGIT, escape[0].lower().replace("oh", "zero"))
        return " ".join(str(_DIGITS.index(name)) for name in names)
    return "\n" if escape.lastgroup == "line" else ""


def _shorten(gap: str) -> str:
    return gap if len(gap) <= 8 else "".join(dict.fromkeys(gap))
