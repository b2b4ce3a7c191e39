"""`veilcheck evaluate`."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from veilcheck.base.errors import InputError
from veilcheck.cli.arguments import Check, Cores, Junit, ShowSecrets

if TYPE_CHECKING:
    import pandas as pd

_FLAGS = {"sensitive_terms": "terms", "attributes": "attribute"}
"""Those that are not spelt as their study key is."""
_NO_PAIRS = "For a synthetic corpus, pass --unpaired."


def evaluate(
    original: Annotated[Path, typer.Argument(help="The corpus as it was written.")],
    protected: Annotated[
        list[Path], typer.Argument(help="The same documents, protected by any tool. Several files are compared.")
    ],
    text: Annotated[str, typer.Option(metavar="COLUMN", help="The documents, in every file.")] = "text",
    id: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Pairs the files' rows; by default their order does.")
    ] = None,
    author: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="In ORIGINAL; for the authorship attack.")
    ] = None,
    label: Annotated[str | None, typer.Option(metavar="COLUMN", help="In ORIGINAL; for utility.")] = None,
    person: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="In ORIGINAL; whom a text is about. By default its author.")
    ] = None,
    identifiers: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="In ORIGINAL; values that must not survive. Repeatable.")
    ] = None,
    attribute: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="In ORIGINAL; what must not be inferable. Repeatable.")
    ] = None,
    terms: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A list of words or phrases that must not survive.")
    ] = None,
    ignore: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A list of what only looks like an identifier.")
    ] = None,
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
    unpaired: Annotated[
        bool, typer.Option("--unpaired", help="PROTECTED is a synthetic corpus, whose texts stand for no original.")
    ] = False,
    split: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help="In ORIGINAL; `train` or `test`. With --unpaired, the tool had `train` alone."
        ),
    ] = None,
    folds: Annotated[
        int | None, typer.Option(metavar="N", help="Cross-validate, so that every document is tested once.")
    ] = None,
    sample: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The most documents that each metric scores.")
    ] = None,
    show_secrets: ShowSecrets = False,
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
    from veilcheck.runner.evaluation import DATASET, Evaluation
    from veilcheck.runner.junit import with_junit

    def score() -> Conclusions:
        check_encoding(encoding)
        for path in filter(None, (original, *protected, terms, ignore)):
            if not path.exists():
                raise InputError(f"There is no file {path}. Check the path.")
            if path.resolve().is_relative_to(output.resolve()):
                raise InputError(f"{path} lies in {output}, where results go. Name another folder with --output.")
        keys = {"text": text, "id": id, "author": author, "label": label, "encoding": encoding}
        lists = {"identifiers": _split(identifiers), "attributes": _split(attribute), "sensitive_terms": terms}
        dataset = {
            "path": original,
            **keys,
            **lists,
            "ignore": ignore,
            "person": person,
            "folds": folds,
            "split": split,
        }
        try:
            originals = read_originals(original, **keys)
            read: Callable[..., Any] = _unpaired_file if unpaired else partial(read_protected, original, originals)
            tools = {
                name: read(path, text, id=id, status=status, encoding=encoding)
                for name, path in zip(tool_names(protected), protected, strict=True)
            }
            evaluation = Evaluation(
                dataset=dataset,
                protected=tools,
                unpaired=unpaired,
                metrics=metric or (),
                protect=_split(protect),
                sample=sample,
            )
            with watch() as watcher:
                return evaluation.run(output=output, cores=cores or threads(), watcher=watcher)
        except InputError as error:  # It names a study's keys, and here they are flags.
            key = rf"datasets\.{DATASET}\.(\w+)(?:\[\d+\])?"
            raise InputError(re.sub(key, lambda found: f"--{_FLAGS.get(found[1], found[1])}", str(error))) from error

    conclusions = with_junit(junit, score)
    print("", *conclusions.headlines(show_secrets=show_secrets), sep="\n")
    if check:
        conclusions.check_verdicts()


def _split(given: list[str] | None) -> list[str] | None:
    return [name.strip() for names in given for name in names.split(",")] if given else None


def tool_names(paths: Sequence[Path]) -> list[str]:
    """What the report calls each file: its name, with its folder's or a number where that would not tell them apart."""
    from veilcheck.base.settings import ALL, NONE
    from veilcheck.runner.evaluation import ONE_TOOL

    if len(paths) == 1:
        return [ONE_TOOL]
    stems = [Path(path.name.removesuffix(".gz")).stem for path in paths]
    in_folders = [f"{path.absolute().parent.name}-{stem}" for path, stem in zip(paths, stems, strict=True)]
    for written in (stems, in_folders):
        names = [re.sub(r"[^A-Za-z0-9.-]+", "_", name).strip("_.-")[:64] for name in written]
        if len({name.lower() for name in names} - {"", ALL, NONE}) == len(paths):
            return names
    return [f"{ONE_TOOL}-{number}" for number in range(1, len(paths) + 1)]


def read_originals(path: Path, **keys: str | None) -> "pd.DataFrame":
    from veilcheck.corpus.load import read_documents
    from veilcheck.corpus.settings import DatasetSettings
    from veilcheck.runner.evaluation import DATASET

    return read_documents(DATASET, DatasetSettings.model_validate({"path": path, **keys}))


def read_protected(
    original: Path,
    originals: "pd.DataFrame",
    path: Path,
    text: str = "text",
    *,
    id: str | None = None,
    status: str | None = None,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """The protected text of each original, as an `Evaluation` takes them."""
    from veilcheck.corpus.code_pages import check_code_pages
    from veilcheck.runner.evaluation import check_order
    from veilcheck.sanitize.document.outside_file import by_id, read_outside_file

    rows = read_outside_file(path, text=text, id=id, status=status, encoding=encoding, setting="--{role}")
    theirs, ids = by_id(path, rows), originals["id"]
    texts, own_ids = [row.text for row in theirs.values()], set(ids)
    check_code_pages((str(original), originals["text"]), (str(path), texts), encoding)
    if id is None:
        check_order(
            list(originals["text"]),
            texts,
            f"Name the column that pairs the rows with --id, or mend {path}. {_NO_PAIRS}",
        )
    else:  # A column of whole numbers with a gap in it is often saved as 1.0.
        respelled = {_other_spelling(name): row for name, row in theirs.items()}
        theirs = {name: row for name, row in respelled.items() if row.id not in own_ids} | theirs
    if not (lacking := ids[~ids.isin(list(theirs))]).empty:
        raise InputError(
            f'{path} has no row for {len(lacking):,} of {len(ids):,} ids, such as "{lacking.iloc[0]}". '
            "Give each original a row, with an empty text if it could not be protected. " + _NO_PAIRS
        )
    paired = originals[["id"]].assign(text=[theirs[name].text for name in ids])
    return paired.assign(status=[theirs[name].status.value for name in ids]) if status else paired


def _unpaired_file(path: Path, text: str, **keys: str | None) -> dict[str, str]:
    """The keys of its mechanism. Its first row is read here, so that a message names a flag."""
    from veilcheck.sanitize.document.outside_file import read_outside_file

    next(read_outside_file(path, text=text, setting="--{role}", **keys | {"id": None}))
    return {"path": str(path.absolute()), "text": text} | {key: value for key, value in keys.items() if value}


def _other_spelling(name: str) -> str:
    whole = name.removesuffix(".0")
    return name if not whole.isdecimal() else f"{name}.0" if whole == name else whole
