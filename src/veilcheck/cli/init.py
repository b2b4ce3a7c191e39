"""`veilcheck init`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer


def init(
    folder: Annotated[Path, typer.Argument(help="Where study.yaml goes.")] = Path(),
    gate: Annotated[
        bool, typer.Option("--gate", help="Write one that fails a build whose agent leaks, instead.")
    ] = False,
) -> None:
    """Write a commented study that runs as it is."""
    from importlib.resources import files

    from veilcheck.base.errors import InputError
    from veilcheck.base.files import write_text

    study = folder / "study.yaml"
    if study.exists():
        raise InputError(f"{study} exists, and was left as it is. Name another folder.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder.")
    template = "gate-study.yaml" if gate else "first-study.yaml"
    write_text(study, files("veilcheck.study").joinpath(template).read_text("utf-8"))
    first = "point llms.agent at your agent, then " if gate else ""
    print(f"Wrote {study}. Next: {first}veilcheck run {shlex.quote(str(study))}")
