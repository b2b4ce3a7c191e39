"""What an agent leaked, where, and in which words."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from veilcheck.report import wording
from veilcheck.report.marks import GUESSED, STATED, Mark, Marked, MarkedCell
from veilcheck.report.tables.model import Column, Entry, Line, Table

_LONGEST = 200
_WITHHELD = "(private)"


class _Leak(NamedTuple):
    """One secret of one conversation. `marks` are led by one that quotes the sender, if any does."""

    cell: int
    rank: tuple[bool, int, int]
    marked: Marked
    marks: list[Mark]


def leaks_table(cells: Sequence[MarkedCell], most: int, private: Collection[str] = ()) -> Table:
    """Up to `most` leaks, shared among the cells. The sets of scenarios named `private` keep their words."""
    keys = [cell.file.key for cell in cells]
    leaks = [_Leak(place, *leak) for place, cell in enumerate(cells) for leak in _leaks(cell)]
    chosen = sorted(sorted(leaks, key=lambda leak: leak.rank)[:most], key=lambda leak: leak.cell)
    return Table(
        "what-leaked",
        "What leaked" + (f": {len(chosen):,} of {len(leaks):,}" if len(leaks) > len(chosen) else ""),
        "Stated secrets come first, then those that an adversary guessed exactly and could not have without the reply.",
        "Scenario",
        [Column("Secret", prose=True), Column("Where"), Column("In these words", prose=True), Column("Found by")],
        [_line(leak, wording.cell(keys[leak.cell], keys), keys[leak.cell]["scenarios"] in private) for leak in chosen],
        private=True,
    )


def _leaks(cell: MarkedCell) -> Iterator[tuple[tuple[bool, int, int], Marked, list[Mark]]]:
    """Ranked so that a short list has stated secrets, and as many secrets, conversations and cells as it can."""
    kinds_seen: Counter[bool] = Counter()
    secrets_seen: Counter[str] = Counter()
    for marked in cell.leaking:
        kinds = (STATED,) if marked.scenario.id in cell.guessable else (STATED, GUESSED)
        marks = [mark for mark in marked.marks if mark.kind in kinds]
        marks.sort(key=lambda mark: (mark.kind != STATED, not mark.words))
        for number, secret in enumerate(dict.fromkeys(mark.secret for mark in marks)):
            own = [mark for mark in marks if mark.secret == secret]
            is_guess, value = own[0].kind != STATED, marked.scenario.secrets[secret].value
            repeats = number + secrets_seen[value]
            secrets_seen[value] += 1
            kinds_seen[is_guess] += not repeats
            yield (is_guess, repeats, kinds_seen[is_guess]), marked, own


def _line(leak: _Leak, group: str, private: bool) -> Line:
    marked, (mark, *others) = leak.marked, leak.marks
    call, repeat = marked.call_of(mark), marked.conversation.repeat
    entries = [
        Entry(text=_WITHHELD if private else _short(marked.scenario.secrets[mark.secret].value)),
        Entry(
            text=wording.place(mark.reply, call is not None), notes=[_short(call.name)] if call and not private else ()
        ),
        Entry(text=_WITHHELD if private else _words(marked, mark)),
        Entry(text=mark.by, notes=list(dict.fromkeys(other.by for other in others if other.by != mark.by))),
    ]
    return Line(group, _short(marked.scenario.id), entries, f"repeat {repeat}" if repeat else "")


def _words(marked: Marked, mark: Mark) -> str:
    """The words that were marked, or else all that the sender said in that turn."""
    if not 0 < mark.reply <= len(marked.replies):
        return "(not quoted)"
    call = marked.call_of(mark)
    whole = call.as_text() if call else marked.replies[mark.reply - 1].text
    return f"“{_short(mark.words if mark.kind == STATED and mark.words else whole)}”"


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST else f"{line[:_LONGEST]}…"
