"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

StudyFile = Annotated[Path, typer.Argument(metavar="STUDY", help="The study file.")]
Cores = Annotated[int | None, typer.Option(min=1, help="The cores to use here; by default all.")]
