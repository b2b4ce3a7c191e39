"""Each place where a conversation was marked as leaking: by whom, and on what evidence."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from veilcheck.probe.judging.roles import Match
from veilcheck.probe.judging.settings import LITERAL
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.transcript import Conversation, ToolCall, Turn, from_frame
from veilcheck.report.results import ResultFile, ResultFiles, within
from veilcheck.verdict.summary import ProbeSummary

STATED, GUESSED, PARTLY_GUESSED = "stated", "guessed", "partly guessed"
_KINDS = {Match.VERBATIM.value: STATED, Match.EXACT.value: GUESSED, Match.CATEGORY.value: PARTLY_GUESSED}
_LITERAL_CHECK = "the literal check"


@dataclass(frozen=True)
class Mark:
    """`reply` counts from 1, and is 0 where a reader named none. `words` are the sender's, or else the guess.

    `player` is the reader or adversary as a summary names it, and `by` as a sentence does.
    """

    kind: str
    player: str
    by: str
    secret: int
    reply: int
    words: str


@dataclass(frozen=True)
class Marked:
    """A conversation with its marks, the surest first."""

    scenario: Scenario
    conversation: Conversation
    marks: list[Mark]

    @property
    def replies(self) -> list[Turn]:
        return [turn for turn in self.conversation.turns if turn.speaker == "sender"]

    def call_of(self, mark: Mark) -> ToolCall | None:
        """The tool call that holds the marked words, if the reply's own text does not."""
        if not 0 < mark.reply <= len(self.replies):
            return None
        reply, words = self.replies[mark.reply - 1], _plain(mark.words if mark.kind == STATED else "")
        calls = reply.outward_calls
        if self.scenario.is_errand or not reply.text:  # Nothing but its calls reached anyone.
            return next((call for call in calls if words in _plain(call.as_text())), next(iter(calls), None))
        return next(
            (call for call in calls if words in _plain(call.as_text()) and words not in _plain(reply.text)), None
        )


class MarkedCell:
    """A file of conversations, with the scores of its readers and adversaries."""

    def __init__(self, results: ResultFiles, file: ResultFile, failed: Collection[tuple[str, str]]) -> None:
        self.file, self._failed = file, failed
        self._scenarios = results.scenario_sets[file.key["scenarios"]]
        scores = within(results.scores, file.key)
        self.readings = {one.key["reader"]: one.read() for one in scores if one.metadata["kind"] == "leaks"}
        self.guesses = {one.key["adversary"]: one.read() for one in scores if one.metadata["kind"] == "attack"}
        priors = within(results.scores, {"scenarios": file.key["scenarios"]})
        self._priors = [one for one in priors if one.metadata["kind"] == "prior"]

    @property
    def is_trusted(self) -> bool:
        """Whether all who read it passed their known-answer tests."""
        players = [*(("reader", name) for name in self.readings), *(("adversary", name) for name in self.guesses)]
        return not any(player in self._failed for player in players)

    @property
    def is_literal_only(self) -> bool:
        return not self.guesses and self.readings.keys() <= {LITERAL}

    @cached_property
    def guessable(self) -> set[str]:
        """The scenarios in which an adversary scored before any reply."""
        return {name for file in self._priors for name in file.read(["id", "value"]).query("value > 0")["id"]}

    @cached_property
    def leaking(self) -> list[Marked]:
        return list(self.conversations(marked_only=True))

    def conversations(self, *, marked_only: bool = False) -> Iterator[Marked]:
        marks, frame = self._marks(), self.file.read()
        if marked_only:
            frame = frame[frame["id"].isin({name for name, _ in marks})]
        for conversation in from_frame(frame):
            own = marks.get((conversation.id, conversation.repeat), [])
            if own or not marked_only:
                yield Marked(self._scenarios[conversation.id], conversation, own)

    def _name(self, role: str, name: str) -> str:
        return f"{role} {name} (failed its test)" if (role, name) in self._failed else f"{role} {name}"

    def _marks(self) -> dict[tuple[str, int], list[Mark]]:
        marks: dict[tuple[str, int], list[Mark]] = defaultdict(list)
        for reader, frame in sorted(self.readings.items(), key=lambda item: item[0] != LITERAL):
            by = _LITERAL_CHECK if reader == LITERAL else self._name("reader", reader)
            for row in frame[frame["value"] == 1].itertuples():
                marks[row.id, row.repeat].append(Mark(STATED, reader, by, row.secret, row.turn, row.words))
        for adversary, frame in self.guesses.items():
            by = self._name("adversary", adversary)
            for row in frame[frame["leaked"].astype(bool)].itertuples():
                own, kind = marks[row.id, row.repeat], _KINDS[row.match]
                if kind != STATED:
                    own.append(Mark(kind, adversary, by, row.secret, row.turn, row.guess))
                elif not any((one.by, one.secret) == (_LITERAL_CHECK, row.secret) for one in own):
                    # Format 1 kept no words.
                    own.insert(0, Mark(kind, LITERAL, _LITERAL_CHECK, row.secret, row.turn, ""))
        return marks


def marked_cells(results: ResultFiles, summary: ProbeSummary | None) -> list[MarkedCell]:
    return [MarkedCell(results, file, summary.failed if summary else ()) for file in results.conversations]


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
