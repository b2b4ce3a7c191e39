"""A cell: frozen coordinates in a study's grid, and the only source of a result's path, noise stream and key."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from string import Formatter

from veilcheck.base.settings import NAME_PATTERN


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
    CORPUS_SUMMARY = "summarize_corpus"
    PROBE_SUMMARY = "summarize_probe"
    USAGE = "summarize_usage"
    REPORT = "write_report"


_PROTECTION = "{mechanism}/{budget}/eps-{epsilon}"
_CONVERSATION = "{scenarios}/" + _PROTECTION + "/{reconstructor}/{sender}/{strategy}/{receiver}"

PATTERNS = {
    Step.CORPUS: "corpus/{dataset}.parquet",
    Step.SANITIZE: "sanitized/{dataset}/" + _PROTECTION + ".parquet",
    Step.RECONSTRUCT: "reconstructed/{dataset}/" + _PROTECTION + "/{reconstructor}.parquet",
    Step.SANITIZE_REPEAT: "sanitized/{dataset}/" + _PROTECTION + "/repeat-{repeat}.parquet",
    Step.RECONSTRUCT_REPEAT: "reconstructed/{dataset}/" + _PROTECTION + "/repeat-{repeat}/{reconstructor}.parquet",
    Step.SCORE_ORIGINAL: "scores/corpus/{dataset}/none/{group}.parquet",
    Step.SCORE_CELL: "scores/corpus/{dataset}/" + _PROTECTION + "/{group}.parquet",
    Step.SCENARIOS: "scenarios/{scenarios}.parquet",
    Step.CONVERSE: "conversations/" + _CONVERSATION + ".parquet",
    Step.ATTACK: "scores/probe/" + _CONVERSATION + "/attack-{adversary}.parquet",
    Step.JUDGE: "scores/probe/" + _CONVERSATION + "/judge-{judge}.parquet",
    Step.FIND_LEAKS: "scores/probe/" + _CONVERSATION + "/leaks-{reader}.parquet",
    Step.PRIOR: "scores/probe/{scenarios}/all/prior-{adversary}.parquet",
    Step.EXAMINE_ADVERSARY: "scores/exams/adversary-{adversary}.parquet",
    Step.EXAMINE_JUDGE: "scores/exams/judge-{judge}.parquet",
    Step.EXAMINE_READER: "scores/exams/reader-{reader}.parquet",
    Step.CORPUS_SUMMARY: "summary/corpus.csv",
    Step.PROBE_SUMMARY: "summary/probe.csv",
    Step.USAGE: "summary/usage.csv",
    Step.REPORT: "report.html",
}
"""Each step's result, below the output folder."""

AXES = {step: tuple(axis for _, axis, _, _ in Formatter().parse(pattern) if axis) for step, pattern in PATTERNS.items()}
_MATCHERS = {
    step: re.compile(pattern.replace(".", r"\.").format_map(dict.fromkeys(AXES[step], f"({NAME_PATTERN})")))
    for step, pattern in PATTERNS.items()
}

DRAWING = (Step.SANITIZE, Step.SANITIZE_REPEAT)
RECONSTRUCTING = (Step.RECONSTRUCT, Step.RECONSTRUCT_REPEAT)
"""Each pair is a step on the first draw of the noise, and the same on a later one. Those are numbered from 2."""
READING = (Step.FIND_LEAKS, Step.EXAMINE_READER)
JUDGING = (Step.ATTACK, Step.PRIOR, Step.JUDGE, Step.EXAMINE_ADVERSARY, Step.EXAMINE_JUDGE, *READING)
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
        for step, matcher in _MATCHERS.items():
            if found := matcher.fullmatch(path):
                return cls(step, found.groups())
        return None

    def __getitem__(self, axis: str) -> str:
        return self.coordinates[AXES[self.step].index(axis)]

    @property
    def key(self) -> dict[str, str]:
        """The cell's columns in a summary."""
        return dict(zip(AXES[self.step], self.coordinates, strict=True))

    @cached_property
    def path(self) -> str:
        return PATTERNS[self.step].format_map(self.key)

    @property
    def stream(self) -> str:
        """Names the cell's noise, which so depends on no other cell."""
        return "/".join(self.coordinates)

    def scope(self, role: str) -> str:
        """The part of the journal that holds the answers of one role in this cell."""
        return f"{role}/{self.path.rsplit('.', 1)[0].partition('/')[2]}"
