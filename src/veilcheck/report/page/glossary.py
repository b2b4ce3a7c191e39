"""The terms that the page explains, and where they stand in its labels and captions."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import yaml

from veilcheck.score.corpus.groups import METRICS
from veilcheck.score.definitions import Definition
from veilcheck.verdict.flags import Flag

_OWN_METRIC = "A metric of this study's own, averaged over documents."


@dataclass(frozen=True)
class Term:
    title: str
    meaning: str


class Glossary:
    """It notes each term that is asked for, so that a page lists those it uses and no others."""

    def __init__(self, plugins: Mapping[str, Definition]) -> None:
        source = yaml.safe_load((files(__package__) / "glossary.yaml").read_text("utf-8"))
        metrics = {definition.title: _OWN_METRIC for definition in plugins.values()}
        metrics |= {METRICS[name].title: meaning for name, meaning in source["metrics"].items()}
        entries = source["terms"] | {title: {"means": meaning, "whole": True} for title, meaning in metrics.items()}
        spellings = [
            (spelling, title) for title, entry in entries.items() for spelling in (title, *entry.get("also", ()))
        ]
        spellings.sort(key=lambda pair: -len(pair[0]))
        self._terms = [Term(title, entries[title]["means"]) for _, title in spellings]
        patterns = (_pattern(spelling, entries[title].get("whole", False)) for spelling, title in spellings)
        self._pattern = re.compile("|".join(patterns), re.IGNORECASE)
        self._ids: dict[Term, str] = {}
        self.split = cache(lambda text: list(self._split(text)))  # Large tables repeat their labels.

    def _split(self, text: str) -> Iterator[tuple[str, Term | None]]:
        """The text in pieces, each with the term that it names, if any and if it has not been named before."""
        start, seen = 0, set()
        for found in self._pattern.finditer(text):
            if (term := self._terms[(found.lastindex or 0) - 1]) not in seen:
                yield from ((text[start : found.start()], None), (found[0], term))
                start = found.end()
                seen.add(term)
        yield text[start:], None

    def id(self, term: Term) -> str:
        return self._ids.setdefault(term, f"term-{len(self._ids)}")

    def flag_id(self, flag: Flag) -> str:
        return self.id(Term(flag.name, flag_meaning(flag)))

    def used(self) -> list[tuple[Term, str]]:
        return sorted(self._ids.items(), key=lambda item: item[0].title.casefold())

    def is_word(self, term: Term) -> bool:
        """Whether it is a term and not a flag, which the page lists apart."""
        return term in self._terms


def flag_meaning(flag: Flag) -> str:
    if flag.blocks:
        return f"{flag.meaning} A figure with this flag is no evidence of privacy."
    return flag.meaning


def _pattern(spelling: str, whole: bool) -> str:
    if whole:
        return rf"^({re.escape(spelling)}(?:\s[↑↓])?)(?=$|,)"
    return rf"(?<![\w'-])({re.escape(spelling)})(?![\w-])"
