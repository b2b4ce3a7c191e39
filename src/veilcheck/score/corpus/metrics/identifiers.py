"""The `identifiers` group: which of the original's names, numbers, addresses and terms each stage still holds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from veilcheck.base import tagger as tagging
from veilcheck.base.entities import Span, merge
from veilcheck.base.matching import Matcher, distinctive_forms, identifying_forms, squash
from veilcheck.base.parts import Needs
from veilcheck.base.tokens import is_content, tokenize
from veilcheck.score.corpus.cache import fingerprint, model_key
from veilcheck.score.corpus.catalog import DATASET_KEY_OF, DECIDING_KINDS, FINDER_BLIND, ORIGINAL, UNSEEN_NAMES
from veilcheck.score.corpus.leaks import LEAKS, Leak, encode
from veilcheck.score.corpus.metric import Frames, Metric, Output, Scoring, StageTexts
from veilcheck.score.corpus.survival import MadeUp, Search, Tally, strays_by_chance
from veilcheck.score.definitions import MARGIN, leak_share

if TYPE_CHECKING:
    from veilcheck.score.corpus.sought import Sought

_KINDS = (*DECIDING_KINDS, "place", "organization", "date", "number", "rare_word")
_LEAST_SEEN = 0.8
"""Of the planted names. Below it the finder is blind."""


class Identifiers(Metric):
    name = "identifiers"
    definitions: ClassVar = {
        "identifier_survival": leak_share("Identifiers still in the text", "identifiers"),
        "identifier_word_survival": leak_share("Words of identifiers still in the text", "identifiers"),
        "known_identifier_survival": leak_share("Known identifiers still in the text", "identifiers"),
        "sensitive_term_survival": leak_share("Sensitive terms still in the text", "identifiers"),
    }

    def __init__(self, tagger: tagging.Model = tagging.FINDER) -> None:
        self._tagger = tagger

    @classmethod
    def needs(cls, settings: Mapping[str, Any]) -> Needs:
        return Needs((settings.get("tagger", tagging.FINDER),), 2000, uses_gpu=True)

    def observe(self, scoring: Scoring, stages: Sequence[StageTexts]) -> Frames:
        """The prompt's examples are published like any other row, so they are searched too."""
        import pandas as pd

        from veilcheck.score.corpus.sought import Sought

        stages = [replace(stage, rows=pd.concat([stage.rows, _examples(stage)])) for stage in stages]
        documents = pd.concat([scoring.documents, _examples(stages[0]).drop_duplicates("position")])
        found, telling, seen = self._cached(scoring, documents)
        sought = {position: Sought(*own) for position, own in zip(documents["position"], found, strict=True)}
        for stage in stages:
            rows = list(stage.ok.itertuples())
            made_up = MadeUp.of(rows)
            yield from _found(stage, rows, sought, telling, seen, made_up, scoring.seed)
            if "identifiers" in documents:
                yield _known(stage, rows, set(chain.from_iterable(documents["identifiers"])), made_up, scoring.seed)
            if "sensitive_terms" in documents:
                terms = [row.sensitive_terms for row in rows]
                tally = Search(rows, chain.from_iterable(terms), made_up).tally(terms)
                spans = (_spans(row.written, Matcher(row.sensitive_terms), "term") for row in rows)
                yield tally.observe(stage, "sensitive_term_survival", **_leaks(stage, rows, spans))

    def observe_unpaired(self, scoring: Scoring, output: Output) -> Frames:
        """Only what would tell in any row is sought: a first name or a place may be anyone's."""
        from veilcheck.score.corpus.unpaired.identifiers import OutputSearch

        documents, search = output.originals.rows, OutputSearch(output, scoring.seed)
        _, telling, seen = self._cached(scoring, documents)
        for frame in search.observe("identifier_survival", telling, DECIDING_KINDS):
            yield frame.assign(flags=FINDER_BLIND) if seen < _LEAST_SEEN else frame
        for metric, kind in (("known_identifier_survival", "listed"), ("sensitive_term_survival", "term")):
            if (column := DATASET_KEY_OF[metric]) in documents:
                yield from search.observe(metric, dict.fromkeys(chain.from_iterable(documents[column]), kind))

    def _cached(self, scoring: Scoring, documents: Any) -> Any:
        columns = documents.filter(["raw", "identifiers", "ignore", "person"])
        key = [model_key(self._tagger), fingerprint([columns.to_json(orient="values")])]
        return scoring.cache.data("sought", key, lambda: self._find(list(documents.itertuples())))

    def _find(self, rows: Sequence[Any]) -> tuple[list["Sought"], dict[str, str], float]:
        from veilcheck.score.corpus import planted
        from veilcheck.score.corpus.sought import find_sought

        return *find_sought(rows, self._tagger), planted.share_found([row.raw for row in rows], self._tagger)


def _examples(stage: StageTexts) -> Any:
    return stage.published[stage.published["split"] == "example"]


def _found(
    stage: StageTexts,
    rows: Sequence[Any],
    by_position: Mapping[int, "Sought"],
    telling: Mapping[str, str],
    seen: float,
    made_up: MadeUp,
    seed: int,
) -> Frames:
    """The finder's two metrics, over all kinds and for each. Another row's name counts where it shows."""
    sought = [by_position[row.position] for row in rows]
    search = Search(rows, chain(telling, *((*own.values, *own.words) for own in sought)), made_up)
    strays = [_distinct(own & telling.keys()) for own in search.strays]
    spans = []
    for row, own, found, others in zip(rows, sought, search.found, strays, strict=True):
        kinds = own.words | own.values | {value: telling[value] for value in others}
        own_spans, innocent = _places(row, {value: kinds[value] for value in found & kinds.keys()}, own.innocent)
        found -= innocent
        spans.append(own_spans)
    words = {kind: search.tally([_of_kind(own.words, kind) for own in sought]) for kind in (*_KINDS, "listed")}
    values = {
        kind: search.tally([_of_kind(own.values, kind) for own in sought], telling) for kind in (*_KINDS, "listed")
    }
    for kind in DECIDING_KINDS:
        counts = np.array([sum(telling[value] == kind for value in own) for own in strays], float)
        lucky = strays_by_chance(rows, _of_kind(telling, kind), made_up, seed)
        values[kind] = values[kind].plus(Tally(counts, counts, lucky))
    flags = _flags(seen, words["person"].share, rows)
    for metric, tallies in (("identifier_survival", values), ("identifier_word_survival", words)):
        leaks = _leaks(stage, rows, spans) if tallies is values else {}
        whole = Tally(*np.sum(list(tallies.values()), axis=0))
        yield whole.observe(stage, metric, **leaks).assign(flags=flags)
        for kind in _KINDS:
            # A row without a text is missing only from the kinds that its original has. People always get a figure.
            frame = tallies[kind].observe(stage, metric).assign(flags=flags, part=f"kind={kind}")
            holders = [position for position, own in by_position.items() if kind in own.values.values()]
            least = 0 if kind == "person" else 1
            yield frame[(frame["weight"] >= least) | frame["position"].isin(holders)]


def _of_kind(kinds: Mapping[str, str], kind: str) -> list[str]:
    return [value for value, own in kinds.items() if own == kind]


def _places(row: Any, kinds: Mapping[str, str], innocent: Sequence[str]) -> tuple[list[Span], set[str]]:
    """Where a text holds these values, and those that it holds only as ordinary words, or within `ignore`."""
    from veilcheck.score.corpus.sought import surroundings

    text = row.written
    places, ignored = Matcher(kinds).spans(text), Matcher(getattr(row, "ignore", ())).spans(text)
    telling = [place for place in places if not innocent or surroundings(text, *place[:2]).isdisjoint(innocent)]
    telling = [place for place in telling if not any(one[0] <= place[0] and place[1] <= one[1] for one in ignored)]
    spans = [Span(start, end, kinds[value]) for start, end, value in telling]
    deciding = merge(span for span in spans if span.kind in DECIDING_KINDS)
    taken = {place for start, end, _ in deciding for place in range(start, end)}
    others = merge(span for span in spans if span.kind in _KINDS and span.start not in taken)
    return deciding + others, {value for *_, value in places} - {value for *_, value in telling}


def _known(stage: StageTexts, rows: Sequence[Any], values: set[str], made_up: MadeUp, seed: int) -> Any:
    """A value that the original lacks counts too once it shows: a rewriter may add a name, or mix up the rows."""
    anyones, counts, spans = Matcher(values, distinctive_forms), [], []
    for row in rows:
        own = Matcher(row.identifiers, identifying_forms)
        kept = own.find(row.written, row.text) | anyones.find(row.written, row.text)
        counts.append((len(_distinct(kept)), len(_distinct(kept | own.find(row.raw, row.original)))))
        spans.append(
            merge([*_spans(row.written, own, "listed"), *_spans(row.written, anyones, "listed")]) if kept else []
        )
    listed = [row.identifiers for row in rows]
    lucky = Search(rows, chain.from_iterable(listed), made_up, identifying_forms).tally(listed).lucky
    kept_counts, totals = np.array(counts, float).reshape(-1, 2).T
    tally = Tally(kept_counts, totals, lucky + strays_by_chance(rows, values, made_up, seed))
    return tally.observe(stage, "known_identifier_survival", **_leaks(stage, rows, spans))


def _spans(text: str, matcher: Matcher, kind: str) -> list[Span]:
    return merge(Span(start, end, kind) for start, end, _ in matcher.spans(text))


def _leaks(stage: StageTexts, rows: Sequence[Any], spans: Iterable[Sequence[Span]]) -> dict[str, list[str]]:
    if stage.stage == ORIGINAL:
        return {}
    found = (encode(Leak.at(row.written, *span) for span in own) for row, own in zip(rows, spans, strict=True))
    return {LEAKS: list(found)}


def _flags(seen: float, names_left: float, rows: Sequence[Any]) -> str:
    """A redactor hides the names that the finder sees and keeps all else, so what the finder misses goes uncounted.

    `seen` is the share of planted names that it saw. One that it missed survives about as often as any other word.
    """
    if seen < _LEAST_SEEN:
        return FINDER_BLIND
    words = [set(filter(is_content, tokenize(row.original))) for row in rows]
    kept = sum(len(own.intersection(tokenize(row.text))) for own, row in zip(words, rows, strict=True))
    return UNSEEN_NAMES if (1 - seen) * kept / max(1, sum(map(len, words))) > max(MARGIN, names_left) else ""


def _distinct(values: Iterable[str]) -> list[str]:
    """One spelling of each."""
    return [value for form, value in {squash(value): value for value in sorted(values, reverse=True)}.items() if form]
