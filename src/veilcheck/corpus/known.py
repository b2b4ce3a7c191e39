"""What the user knows must not survive: the values of the `identifiers` columns, and the `sensitive_terms`.

Each becomes a private column of the corpus, with a list for each document. No note or message quotes one.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from veilcheck.base.decoding import read_lines
from veilcheck.base.errors import InputError
from veilcheck.base.matching import Matcher, distinctive_forms, identifying_forms, squash
from veilcheck.corpus.documents import Document
from veilcheck.corpus.source import counted

_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*|$)")
_LIST_NUMBER = re.compile(r"^\s*\d+[.)]\s")
_SEPARATOR = re.compile(r"[,;|\t]")


def read_terms(name: str, path: Path) -> list[str]:
    """A term a line, or several between commas. Quotes and bullets do no harm, since matching ignores punctuation."""
    if not path.is_file():
        raise InputError(
            f"datasets.{name}.sensitive_terms: there is no file {path}. Name a text file with a term on each line. "
            "A relative path starts at the study file's folder."
        )
    lines = (_LIST_NUMBER.sub("", _COMMENT.sub("", line)) for line in read_lines(path))
    terms = {squash(term): term.strip() for line in lines for term in _SEPARATOR.split(line)}
    terms.pop("", None)
    if not terms:
        raise InputError(f"datasets.{name}.sensitive_terms: {path} holds no term. Write one on each line.")
    return list(terms.values())


def terms_held(documents: Sequence[Document], terms: Sequence[str], notes: list[str]) -> list[list[str]]:
    matcher = Matcher(terms)
    held = [sorted(matcher.find(document.text)) for document in documents]
    notes.append(
        f"Found {len(set().union(*held)):,} of {counted(len(terms), 'sensitive term')}, "
        f"in {counted(sum(map(bool, held)), 'document')}."
    )
    return held


def identifiers_of(documents: Sequence[Document], everyone: Iterable[Document], notes: list[str]) -> list[list[str]]:
    """Each document's own values, and those of any other row that its text holds whole."""
    others = Matcher((value for document in everyone for value in document.identifiers), distinctive_forms)
    values = [sorted({*document.identifiers, *others.find(document.text)}) for document in documents]
    holding = sum(
        bool(Matcher(own, identifying_forms).find(document.text))
        for document, own in zip(documents, values, strict=True)
    )
    notes.append(f"Found a value of the `identifiers` columns in {holding:,} of {counted(len(documents), 'text')}.")
    return values
