"""`veilcheck fetch`."""

from veilcheck.cli.arguments import StudyFile


def fetch(study: StudyFile) -> None:
    """Download a study's models and vectors, so that its jobs need no internet."""
    from veilcheck.runner.fetch import fetch
    from veilcheck.study.parts import llms_used
    from veilcheck.study.snapshot import Snapshot

    grid = Snapshot.read(study).grid
    fetch(grid.study, grid, llms_used(grid.study, grid).values())
    print("All models and vectors of this study are on disk.")
