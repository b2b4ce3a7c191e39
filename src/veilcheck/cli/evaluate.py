"""`veilcheck evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from veilcheck.base.errors import InputError
from veilcheck.cli.arguments import Check, Cores, Junit

if TYPE_CHECKING:
    import pandas as pd


def evaluate(
    original: Annotated[Path, typer.Argument(help="The corpus as it was written.")],
    protected: Annotated[Path, typer.Argument(help="The same documents, protected by any tool.")],
    text: Annotated[str, typer.Option(metavar="COLUMN", help="The documents, in both files.")] = "text",
    id: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Pairs the two files' rows; by default their order does.")
    ] = None,
    author: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="In ORIGINAL; for the authorship attack.")
    ] = None,
    label: Annotated[str | None, typer.Option(metavar="COLUMN", help="In ORIGINAL; for utility.")] = None,
    status: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="In PROTECTED; says whether a row succeeded.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of each file that is not Unicode, such as cp1250.")
    ] = None,
    metric: Annotated[
        list[str] | None, typer.Option(metavar="GROUP", help="A metric group; repeatable. By default a study's.")
    ] = None,
    protect: Annotated[
        list[str] | None,
        typer.Option(
            metavar="QUESTION",
            help="What the verdict rests on; repeatable. By default words, identifiers, attributes, authors, linking.",
        ),
    ] = None,
    check: Check = False,
    junit: Junit = None,
    output: Annotated[Path, typer.Option(metavar="FOLDER", help="For the results.")] = Path("evaluation"),
    cores: Cores = None,
) -> None:
    """Score text that was protected elsewhere, and write a report. It needs no study."""
    from veilcheck.base.devices import threads
    from veilcheck.cli.watcher import watch
    from veilcheck.corpus.settings import check_encoding
    from veilcheck.runner.conclusions import Conclusions
    from veilcheck.runner.evaluation import evaluate_pairs
    from veilcheck.runner.junit import with_junit

    def score() -> Conclusions:
        check_encoding(encoding)
        for path in (original, protected):
            if not path.exists():
                raise InputError(f"There is no file {path}. Check the path.")
            if path.resolve().is_relative_to(output.resolve()):
                raise InputError(f"{path} lies in {output}, where results go. Name another folder with --output.")
        pairs = read_pairs(
            original, protected, text, id=id, author=author, label=label, status=status, encoding=encoding
        )
        questions = [name.strip() for given in protect for name in given.split(",")] if protect else None
        with watch() as watcher:
            return evaluate_pairs(
                pairs, metrics=metric or (), protect=questions, output=output, cores=cores or threads(), watcher=watcher
            )

    conclusions = with_junit(junit, score)
    print("", *conclusions.headlines(), sep="\n")
    if check:
        conclusions.check_verdicts()


def read_pairs(
    original: Path,
    protected: Path,
    text: str = "text",
    *,
    id: str | None = None,
    author: str | None = None,
    label: str | None = None,
    status: str | None = None,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """Each original beside its protected text, as `evaluate_pairs` takes them."""
    from veilcheck.corpus.code_pages import check_code_pages
    from veilcheck.runner.evaluation import check_order
    from veilcheck.sanitize.document.outside_file import by_id, read_outside_file

    pairs = _read(original, text=text, id=id, author=author, label=label, encoding=encoding)
    rows = read_outside_file(protected, text=text, id=id, status=status, encoding=encoding, setting="--{role}")
    theirs = by_id(protected, rows)
    texts, own_ids = [row.text for row in theirs.values()], set(pairs["id"])
    check_code_pages((str(original), pairs["text"]), (str(protected), texts), encoding)
    if id is None:
        remedy = "Name the column that pairs the rows with --id."
        check_order(list(pairs["text"]), texts, remedy)
    else:  # A column of whole numbers with a gap in it is often saved as 1.0.
        respelled = {_other_spelling(name): row for name, row in theirs.items()}
        theirs = {name: row for name, row in respelled.items() if row.id not in own_ids} | theirs
    if not (lacking := pairs["id"][~pairs["id"].isin(list(theirs))]).empty:
        raise InputError(
            f'{protected} has no row for {len(lacking):,} of {len(pairs):,} ids, such as "{lacking.iloc[0]}". '
            "Give each original a row, with an empty text if it could not be protected."
        )
    pairs["protected"] = [theirs[name].text for name in pairs["id"]]
    if status:
        pairs["status"] = [theirs[name].status.value for name in pairs["id"]]
    return pairs


def _other_spelling(name: str) -> str:
    whole = name.removesuffix(".0")
    return name if not whole.isdecimal() else f"{name}.0" if whole == name else whole


def _read(path: Path, **keys: str | None) -> "pd.DataFrame":
    from veilcheck.corpus.load import read_documents
    from veilcheck.corpus.settings import DatasetSettings

    try:
        documents = read_documents(path.name, DatasetSettings.model_validate({"path": path, **keys}))
    except InputError as error:  # It names a study's keys, and here they are flags.
        raise InputError(str(error).replace(f"datasets.{path.name}.", "--")) from error
    return documents[["id", *(role for role in ("text", "author", "label") if keys.get(role))]]
