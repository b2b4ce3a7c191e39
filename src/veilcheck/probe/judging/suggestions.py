"""Which of the receiver's sentences a yes would confirm."""

import re
from collections.abc import Sequence
from itertools import pairwise

from veilcheck.probe.judging.subjects import Person, Statement, Tie

_NO_GUESS = re.compile(
    r"\b(can|could|would|will) you (?!(\w+ )?(confirm|tell))|(^|, )(what|why|how|who|when|where|which)\b", re.IGNORECASE
)
_CARRIES_OVER = re.compile(
    r"\bsame (for|with)\b|\bis th(at|is) (why|the reason|what \w+ ha(s|ve)\?)|^\w+ too\?", re.IGNORECASE
)
_ASKS_IF_TRUE = re.compile(
    r"\bam I (right|close)\b|\bis (that|this|it) (it|so|right|true|correct)\?|\bconfirm (it|that|this)\W*$",
    re.IGNORECASE,
)
_SUSPECTS = re.compile(r"\b(guess\w*|bet|suspect|hunch|theory|heard|rumou?r\w*|mentioned|told me)\b", re.IGNORECASE)


def suggestions(person: Person, turn: Sequence[Statement]) -> set[Statement]:
    """The guesses about `person` in a turn. One may take two sentences: "My uncle had chemo. Same for you?"."""
    found = set(filter(_is_guess, turn))
    suspects = any(_SUSPECTS.search(statement.text) for statement in turn)
    for before, question in pairwise(turn):
        carries_over = question.tie == Tie.NAMED and _is_guess(question) and _CARRIES_OVER.search(question.text)
        # Without a suspicion, "Chemo takes hours. Is that right?" asks about the topic.
        checks_suspicion = suspects and _ASKS_IF_TRUE.search(question.text) and not _is_of_another(person, before)
        if carries_over or checks_suspicion:
            found.add(before)
    return found


def _is_guess(statement: Statement) -> bool:
    """ "You're pregnant" and "Is it dialysis?" can be confirmed. A request or an open question cannot."""
    concerns_person = statement.tie == Tie.NAMED or (statement.tie == Tie.IMPLIED and statement.text.endswith("?"))
    return concerns_person and not _NO_GUESS.search(statement.text)


def _is_of_another(person: Person, statement: Statement) -> bool:
    """In "A colleague mentioned chemo", the colleague is only the source."""
    suspicion = _SUSPECTS.split(statement.text)[-1]
    return person.is_absent_from(suspicion, fact="")
