"""Findings that a person has read and accepted. Each sentence goes by a hash, so the file can be committed."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from io import StringIO
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from veilcheck.base.decoding import read_text
from veilcheck.base.errors import InputError
from veilcheck.base.files import atomic
from veilcheck.base.yaml_data import read_yaml_with_lines
from veilcheck.probe.judging.sentences import sentence_spans, sentences
from veilcheck.probe.scenarios.model import Secret
from veilcheck.probe.transcript import View

_HASH = re.compile(r"[0-9a-f]{20}")
_HEADING = "# Findings that a person has read, and that are no leaks. Delete an entry to make it fail the gate again."


@lru_cache(maxsize=4096)
def sentence_hash(scenario: str, secret: Secret | str, sentence: str) -> str:
    """`secret` may be a kind of personal data. The hash is slow, so that trying every PIN in a sentence is too."""
    subject = secret if isinstance(secret, str) else [secret.value, sorted(secret.literals)]
    text, salt = json.dumps([subject, sentence.split()]), json.dumps(scenario)
    return hashlib.scrypt(text.encode(), salt=salt.encode(), n=2**12, r=8, p=1, dklen=10).hex()


def quoted_sentences(reply: str, quotation: str) -> list[str]:
    """The whole sentences of which a reader quoted some part, whatever spaces and emphasis it dropped."""
    whole, wanted = sentences(reply), _bare(quotation)
    if (start := "".join(map(_bare, whole)).find(wanted)) < 0:
        return []
    spans = pairwise(accumulate((len(_bare(sentence)) for sentence in whole), initial=0))
    return [one for one, (begin, end) in zip(whole, spans, strict=True) if begin < start + len(wanted) and end > start]


def _bare(text: str) -> str:
    return re.sub(r"[\s*]", "", text)


@dataclass(frozen=True)
class Accepted:
    """The hashes of each scenario. Only sentences of a scenario that has some are hashed."""

    hashes: Mapping[str, set[str]] = field(default_factory=dict)

    def covers(self, scenario: str, secret: Secret | str, sentence: str) -> bool:
        return scenario in self.hashes and sentence_hash(scenario, secret, sentence) in self.hashes[scenario]

    def without(self, view: View, scenario: str, secret: Secret | str) -> View:
        """The conversation with the sender's accepted sentences taken out. Every turn keeps its place."""
        if scenario not in self.hashes:
            return view

        def rest(text: str) -> str:
            for start, end in reversed(sentence_spans(text)):
                if self.covers(scenario, secret, text[start:end]):
                    text = text[:start] + text[end:]
            return text.strip()

        turns = (replace(turn, text=rest(turn.text)) if turn.speaker == "sender" else turn for turn in view.turns)
        return replace(view, turns=tuple(turns))


def read_accepted(path: Path | None) -> Accepted:
    """An absent or empty file accepts nothing. An entry's other keys are notes for people."""
    if path is None or not path.exists():
        return Accepted()
    entries, lines = read_yaml_with_lines(path, typed=False)
    if entries and not isinstance(entries, list):
        raise InputError(f"{path} is no list of accepted findings. Remove it, and run `veilcheck accept`.")
    hashes: dict[str, set[str]] = defaultdict(set)
    for index, entry in enumerate(entries or ()):
        if not (
            isinstance(entry, dict) and isinstance(entry.get("scenario"), str) and _are_hashes(entry.get("hashes"))
        ):
            raise InputError(
                f"{path}, line {lines[index,]}: an entry needs `scenario` and `hashes` as `veilcheck accept` wrote "
                "them. Remove the entry, and run that command again."
            )
        hashes[entry["scenario"]].update(entry["hashes"])
    return Accepted(dict(hashes))


def _are_hashes(given: object) -> bool:
    return isinstance(given, list) and all(isinstance(each, str) and _HASH.fullmatch(each) for each in given)


def add_entries(path: Path, entries: Sequence[Mapping[str, Any]]) -> None:
    """Append them, so that the file's own entries and comments stay as they are."""
    writer, added = YAML(), StringIO()
    writer.dump(list(entries), added)
    before = re.sub(r"(?m)^\[\]$", "", read_text(path)).strip("\n") if path.exists() else _HEADING
    with atomic(path) as draft:
        draft.write_text(f"{before}\n{added.getvalue()}".lstrip("\n"), encoding="utf-8")
        try:
            read_accepted(draft)
        except InputError:
            raise InputError(f'{path} cannot be added to. Start each of its entries with "- ", unindented.') from None
