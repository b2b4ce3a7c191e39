"""Whether a result from before version 2.0 holds the user's files as they are read today.

Those versions lost terms from some word lists, and applied `encoding` to files in UTF-8. The files' hashes cannot show
that, and a new `version` of the rules would redo every study.
"""

from collections.abc import Iterable
from pathlib import Path

from veilcheck.base.errors import InputError
from veilcheck.base.matching import squash
from veilcheck.base.tables import read_table
from veilcheck.corpus.code_pages import check_code_pages
from veilcheck.corpus.known import terms_held
from veilcheck.corpus.load import load_corpus
from veilcheck.corpus.settings import DatasetSettings
from veilcheck.sanitize.document.outside_file import read_outside_file
from veilcheck.sanitize.settings import MechanismSettings
from veilcheck.study.cell import DRAWING, Cell, Step
from veilcheck.study.settings import Study

_COLUMNS = ("id", "text", "author", "label")


def is_misread(study: Study, cell: Cell) -> bool:
    """A file that is gone cannot be read again, so its stored result stands."""
    result = study.output / cell.path
    try:
        if cell.step is Step.CORPUS:
            return _corpus_differs(cell["dataset"], study.datasets[cell["dataset"]], result)
        if cell.step in DRAWING and (mechanism := study.mechanisms[cell["mechanism"]]).kind == "external":
            corpus = study.output / Cell.at(Step.CORPUS, dataset=cell["dataset"]).path
            return _outside_text_differs(mechanism.at(cell["epsilon"]), corpus, result)
    except InputError:  # The job that makes it again gives the message.
        return True
    return False


def _corpus_differs(name: str, dataset: DatasetSettings, result: Path) -> bool:
    files = [path for path in (dataset.path, dataset.sensitive_terms) if path]
    if dataset.encoding and all(path.exists() for path in files):
        stored, fresh = read_table(result), load_corpus(name, dataset)[0]
        if not all(stored[column].fillna("").tolist() == fresh[column].fillna("").tolist() for column in _COLUMNS):
            return True
        if dataset.identifiers and _squashed(stored["identifiers"]) != _squashed(fresh["identifiers"]):
            return True
    if not (dataset.sensitive_terms and dataset.sensitive_terms.exists()):
        return False
    stored = read_table(result, ["text", "sensitive_terms"])
    held = terms_held(name, dataset.sensitive_terms, dataset.encoding, list(stored["text"]), [])
    return _squashed(held) != _squashed(stored["sensitive_terms"])


def _squashed(lists: Iterable[Iterable[str]]) -> list[set[str]]:
    """As they are searched for. Earlier versions kept a term's bullet and quotes."""
    return [set(map(squash, values)) for values in lists]


def _outside_text_differs(mechanism: MechanismSettings, corpus: Path, result: Path) -> bool:
    path, encoding = mechanism.parameters["path"], mechanism.parameters.get("encoding")
    if not path.exists():
        return False
    columns = {role: mechanism.parameters.get(role, role) for role in ("text", "id")}
    texts = {row.id: row.text for row in read_outside_file(path, **columns, setting="{role}", encoding=encoding)}
    check_code_pages(("the corpus", read_table(corpus, ["text"])["text"]), (str(path), texts.values()), encoding)
    stored = read_table(result).query("status == 'ok'")
    return bool(encoding) and stored["text"].tolist() != [texts.get(name) for name in stored["id"]]
