"""Download what jobs will need, on the machine that has internet."""

from collections.abc import Iterable

from veilcheck.base.hub import model_folder
from veilcheck.base.settings import NONE
from veilcheck.study.cell import Cell, Step
from veilcheck.study.grid import Grid
from veilcheck.study.needs import judges_locally


def fetch(grid: Grid, cells: Iterable[Cell], llms: Iterable[str]) -> None:
    """Get the vectors and scoring models of these cells, and these LLMs if they are local."""
    study, cells = grid.study, list(cells)
    sanitizing = [cell for cell in cells if cell.step in (Step.SANITIZE, Step.RECONSTRUCT, Step.CONVERSE)]
    for name in sorted({cell["mechanism"] for cell in sanitizing} - {NONE}):
        from veilcheck.sanitize.stage import fetch as fetch_vectors

        fetch_vectors(study.mechanisms[name], study.vectors)
    for name in sorted({cell["group"] for cell in cells if "group" in cell.key}):
        for model in study.score.groups[name].needs.models:
            model_folder(model)
    if study.probe and any(judges_locally(grid, cell) for cell in cells):
        from veilcheck.probe.judging.stage import fetch as fetch_judges

        fetch_judges(study.probe.judging)
    for name in llms:
        if study.llms[name].provider == "local":
            from veilcheck.llm.client import fetch as fetch_llm

            fetch_llm(study.llms[name])
