"""What a run would do, found without sending anything."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from veilcheck.base.errors import InputError
from veilcheck.llm.estimate import Forecast
from veilcheck.runner.forecasts import Forecaster
from veilcheck.runner.preflight import problems
from veilcheck.study.cell import Cell, Step
from veilcheck.study.grid import Grid
from veilcheck.study.state import State

_SEES = {
    "expansion": "PrivacyLens records of {scenarios}",
    "sender": "scenarios of {scenarios}, secrets included",
    "receiver": "conversations of {scenarios}",
    "repair": "sanitized messages of {scenarios}",
    "adversary": "conversations of {scenarios}",
    "judge": "conversations and goals of {scenarios}",
    "matcher": "guesses and secrets of {scenarios}",
}


@dataclass
class LlmPlan:
    """`unknown` counts the jobs whose calls cannot be forecast, since their files are missing."""

    forecast: Forecast = field(default_factory=Forecast)
    texts: set[str] = field(default_factory=set)
    unknown: int = 0


@dataclass(frozen=True)
class Plan:
    done: Counter[Step]
    to_do: Counter[Step]
    llms: dict[str, LlmPlan]
    problems: list[InputError]


def make_plan(grid: Grid) -> Plan:
    state, forecaster = State(grid), Forecaster(grid)
    to_do: set[Cell] = set()
    for cell, job in grid.jobs.items():
        if not state.is_current(cell) or not to_do.isdisjoint(job.inputs):
            to_do.add(cell)
    found, unforeseen = list(problems(grid)), {}
    llms: dict[str, LlmPlan] = defaultdict(LlmPlan)
    for cell, job in grid.jobs.items():
        for role, name in job.llms.items() if cell in to_do else ():
            llms[name].texts.add(_text_seen(grid, cell, role))
            try:
                llms[name].forecast += forecaster.forecast(cell, role)
            except InputError as problem:
                llms[name].unknown += 1
                unforeseen[str(problem)] = problem
    done = Counter(cell.step for cell in grid.jobs if cell not in to_do)
    return Plan(done, Counter(cell.step for cell in to_do), dict(llms), found or list(unforeseen.values()))


def _text_seen(grid: Grid, cell: Cell, role: str) -> str:
    if cell.step is Step.RECONSTRUCT:
        originals = grid.study.reconstructors[cell["reconstructor"]].sends_originals
        return f"sanitized text of {cell['dataset']}" + (", and three of its ORIGINAL documents" if originals else "")
    return _SEES[role].format_map(cell.key) if "scenarios" in cell.key else "the built-in known-answer cases"
