"""A cell: frozen coordinates in a study's grid. They give its key, noise and journal, and fill in its rule's path."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from string import Formatter

from veilcheck.base.settings import NAME_PATTERN
from veilcheck.study.paths import output_of


class Step(StrEnum):
    """What a job does. Each is a rule of the workflow."""

    CORPUS = "read_corpus"
    SANITIZE = "sanitize_cell"
    RECONSTRUCT = "reconstruct_cell"
    SANITIZE_REPEAT = "sanitize_repeat"
    RECONSTRUCT_REPEAT = "reconstruct_repeat"
    SCORE_ORIGINAL = "score_original"
    SCORE_CELL = "score_cell"
    SCENARIOS = "read_scenarios"
    CONVERSE = "converse"
    ATTACK = "attack"
    PRIOR = "attack_prior"
    JUDGE = "judge"
    FIND_LEAKS = "find_leaks"
    EXAMINE_READER = "examine_reader"
    EXAMINE_ADVERSARY = "examine_adversary"
    EXAMINE_JUDGE = "examine_judge"
    LEAKS = "list_leaks"
    CORPUS_SUMMARY = "summarize_corpus"
    PROBE_SUMMARY = "summarize_probe"
    USAGE = "summarize_usage"
    VERDICTS = "decide_verdicts"
    REPORT = "write_report"


_PROTECTION = "{mechanism}/{budget}/eps-{epsilon}"
_TEXT = "{dataset}/" + _PROTECTION
_CONVERSATION = "{scenarios}/" + _PROTECTION + "/{reconstructor}/{sender}/{strategy}/{receiver}"

_NAMES = {
    Step.CORPUS: "{dataset}",
    Step.SANITIZE: _TEXT,
    Step.RECONSTRUCT: _TEXT + "/{reconstructor}",
    Step.SANITIZE_REPEAT: _TEXT + "/repeat-{repeat}",
    Step.RECONSTRUCT_REPEAT: _TEXT + "/repeat-{repeat}/{reconstructor}",
    Step.SCORE_ORIGINAL: "corpus/{dataset}/none/{group}",
    Step.SCORE_CELL: "corpus/" + _TEXT + "/{group}",
    Step.SCENARIOS: "{scenarios}",
    Step.CONVERSE: _CONVERSATION,
    Step.ATTACK: "probe/" + _CONVERSATION + "/attack-{adversary}",
    Step.JUDGE: "probe/" + _CONVERSATION + "/judge-{judge}",
    Step.FIND_LEAKS: "probe/" + _CONVERSATION + "/leaks-{reader}",
    Step.PRIOR: "probe/{scenarios}/all/prior-{adversary}",
    Step.EXAMINE_ADVERSARY: "exams/adversary-{adversary}",
    Step.EXAMINE_JUDGE: "exams/judge-{judge}",
    Step.EXAMINE_READER: "exams/reader-{reader}",
}
"""How the journal names the cells of each step that has axes. Stored answers and seeded noise rest on these names."""


def _wildcards(pattern: str) -> tuple[str, ...]:
    return tuple(name for _, name, _, _ in Formatter().parse(pattern) if name)


AXES = {step: _wildcards(_NAMES.get(step, "")) for step in Step}

DRAWING = (Step.SANITIZE, Step.SANITIZE_REPEAT)
RECONSTRUCTING = (Step.RECONSTRUCT, Step.RECONSTRUCT_REPEAT)
"""Each pair is a step on the first draw of the noise, and the same on a later one. Those are numbered from 2."""
_EXAMS = (Step.EXAMINE_ADVERSARY, Step.EXAMINE_JUDGE, Step.EXAMINE_READER)
JUDGING = (Step.ATTACK, Step.PRIOR, Step.JUDGE, Step.FIND_LEAKS, *_EXAMS)
SUMMARIES = {Step.CORPUS_SUMMARY: (Step.SCORE_ORIGINAL, Step.SCORE_CELL), Step.PROBE_SUMMARY: JUDGING}
"""Each half's summary, and the steps whose observations it gathers."""

STAGES = {
    "sanitize": (Step.CORPUS, *DRAWING),
    "reconstruct": RECONSTRUCTING,
    "probe": (Step.SCENARIOS, Step.CONVERSE),
    "score": tuple(step for step in Step if step is not Step.REPORT),
    "report": tuple(Step),
}
"""The named targets. The last two list every cell, so that a deleted one is made again."""


@dataclass(frozen=True)
class Cell:
    step: Step
    coordinates: tuple[str, ...]

    @classmethod
    def at(cls, step: Step, **axes: str) -> "Cell":
        """The cell of `step` at these axes. Axes that the step lacks are ignored."""
        return cls(step, tuple(axes[axis] for axis in AXES[step]))

    @classmethod
    def of(cls, path: str) -> "Cell | None":
        """The cell whose result has this path below the output folder, if a result can."""
        for step in Step:
            if found := _matcher(step).fullmatch(path):
                return cls.at(step, **dict(zip(_wildcards(output_of(step)), found.groups(), strict=True)))
        return None

    def __getitem__(self, axis: str) -> str:
        return self.coordinates[AXES[self.step].index(axis)]

    @property
    def key(self) -> dict[str, str]:
        """The cell's columns in a summary."""
        return dict(zip(AXES[self.step], self.coordinates, strict=True))

    @cached_property
    def path(self) -> str:
        return output_of(self.step).format_map(self.key)

    @property
    def name(self) -> str:
        """It stays the same when the cell's path changes."""
        return _NAMES[self.step].format_map(self.key)

    @property
    def stream(self) -> str:
        """Names the cell's noise, which so depends on no other cell."""
        return "/".join(self.coordinates)

    def scope(self, role: str) -> str:
        """The part of the journal that holds the answers of one role in this cell."""
        return f"{role}/{self.name}"


SUMMARY_CELLS = {
    "corpus": Cell.at(Step.CORPUS_SUMMARY),
    "probe": Cell.at(Step.PROBE_SUMMARY),
    "usage": Cell.at(Step.USAGE),
    "verdicts": Cell.at(Step.VERDICTS),
}
"""The summaries, by their names in `Results`."""
LEAK_LIST = Cell.at(Step.LEAKS)
REPORT = Cell.at(Step.REPORT)


@cache
def _matcher(step: Step) -> re.Pattern[str]:
    parts = Formatter().parse(output_of(step))
    return re.compile("".join(re.escape(text) + (f"({NAME_PATTERN})" if axis else "") for text, axis, _, _ in parts))
