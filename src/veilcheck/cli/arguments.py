"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

StudyFile = Annotated[Path, typer.Argument(metavar="STUDY", help="The study file.")]
Cores = Annotated[int | None, typer.Option(min=1, help="The cores to use here; by default all.")]
Check = Annotated[bool, typer.Option("--check", help="Exit with 3 unless every verdict is no_leak_found.")]
ShowSecrets = Annotated[
    bool, typer.Option("--show-secrets", help="Print the words of each leak, even of private data.")
]
Junit = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the verdicts as JUnit XML, for CI.")]
