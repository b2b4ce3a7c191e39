"""The step that cannot be undone: one ledger entry, then one draw of secret noise."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import pandas as pd

from veilcheck.base.errors import InputError
from veilcheck.base.files import digest_of
from veilcheck.base.tables import write_table
from veilcheck.release.folder import Folder, State
from veilcheck.release.ledger import Entry, Ledger, text_hashes
from veilcheck.release.plan import Plan
from veilcheck.sanitize.stage import sanitize_corpus

_ANOTHER = "give the release another name and pass --release-again, which spends the budget a second time"


@dataclass(frozen=True)
class Consent:
    """What the user has explicitly allowed."""

    allow_weak: bool = False
    release_again: bool = False
    repair_again: bool = False


class Draw:
    """A new draw, or the one that is being resumed. Making this object checks everything and writes nothing."""

    def __init__(
        self, plan: Plan, folder: Folder, documents: pd.DataFrame, listed: pd.DataFrame, consent: Consent
    ) -> None:
        self._plan, self._folder, self._ledger = plan, folder, Ledger(folder.ledger)
        repair = plan.repair_settings() | {"the values of release.columns": _digest(listed)}
        corpus = _digest(documents.drop(columns=plan.dataset.known_keys))  # Those shape the measure, not the noise.
        self._state = State(draw=secrets.token_hex(8), corpus=corpus, noise=plan.noise_settings(), repair=repair)
        before = folder.read_state()
        if before is None and folder.path.exists() and any(folder.path.glob("[!.]*")):
            raise InputError(f"{folder.path} holds files but no state.json. Restore that file, or {_ANOTHER}.")
        # A state without a ledger entry or a draw is a start that was killed before it spent anything.
        self.resumed = before is not None and (
            self._ledger.has(before.draw) or folder.sanitized.exists() or before.drawn
        )
        self._repair_changed = False
        if before is not None and self.resumed:
            self._check_unchanged(before, consent)
            self._state = self._state.model_copy(update={"draw": before.draw, "drawn": before.drawn})
        self._entry = Entry(
            draw=self._state.draw,
            name=plan.settings.name,
            time=datetime.now(UTC).isoformat(timespec="seconds"),
            dataset=plan.settings.dataset,
            mechanism=plan.mechanism.kind,
            document_epsilon=plan.epsilon if plan.preview.guarantee.notion else None,
            max_token_epsilon=plan.mechanism.max_token_epsilon,
            texts=text_hashes(documents["text"]),
        )
        self.spending = spending = self._ledger.spending(self._entry)
        if spending.earlier and not self.resumed and not consent.release_again:
            raise InputError(
                f"{folder.ledger} shows {spending.released_before:,} of these {len(documents):,} documents in an "
                f"earlier release ({', '.join(spending.earlier)}). Budgets add up: with this one, a text would have "
                f"ε = {spending.largest_total:g} in all. Take those documents out, or pass --release-again."
            )

    def _check_unchanged(self, before: State, consent: Consent) -> None:
        now, folder = self._state, self._folder
        changed = ["the corpus"] * (before.corpus != now.corpus) + _differences(before.noise, now.noise)
        if changed:
            raise InputError(
                f"Since {folder.path} was begun, this has changed: {', '.join(changed)}. Its noise is drawn only once. "
                f"Undo the change to resume, or {_ANOTHER}."
            )
        if before.drawn and not folder.sanitized.exists():
            raise InputError(
                f"{folder.sanitized} is gone, and its noise is never drawn twice. Restore it, or {_ANOTHER}."
            )
        if changed := _differences(before.repair, now.repair):
            if not consent.repair_again:
                raise InputError(
                    f"Since {folder.path} was begun, this has changed: {', '.join(changed)}. Undo the change to "
                    "resume, or pass --repair-again to redo the later steps on the same sanitized text, which spends "
                    "no budget."
                )
            if folder.bundle.exists():
                raise InputError(f"{folder.bundle} is never overwritten. Move it away, then pass --repair-again.")
            self._repair_changed = True

    def record(self) -> None:
        self._folder.prepare()
        if self._repair_changed:
            self._folder.forget_repair()
        self._folder.write_state(self._state)
        if not self._ledger.has(self._entry.draw):
            self._ledger.add(self._entry)

    def sanitize(self, documents: pd.DataFrame) -> None:
        """Commit the sanitized text, unless that is done. Its new ids and its order are part of the same file."""
        if not self._folder.sanitized.exists():
            with self._plan.open_llm(self._plan.mechanism.llm, self._folder.journal, "sanitize") as llm:
                sanitized, metadata = sanitize_corpus(self._plan.secret_sanitizer(llm), documents)
            sanitized = sanitized.rename(columns={"id": "original_id"})
            sanitized.insert(0, "id", _new_ids(len(sanitized)))
            # Sorting by random ids shuffles the rows, for the LLM's host as well as for the bundle's readers.
            write_table(sanitized.sort_values("id"), self._folder.sanitized, metadata)
        self._folder.write_state(self._state.model_copy(update={"drawn": True}))


def _new_ids(count: int) -> list[str]:
    """They start with a letter that no spreadsheet reads as part of a number."""
    ids: dict[str, None] = {}
    while len(ids) < count:
        ids[f"r{secrets.token_hex(8)}"] = None
    return list(ids)


def _digest(frame: pd.DataFrame) -> str:
    return digest_of([digest_of(row) for row in frame.fillna("").itertuples(index=False, name=None)])


def _differences(before: dict[str, Any], now: dict[str, Any]) -> list[str]:
    """Settings that a later version adds to a section have no earlier value, and count as unchanged."""
    changed = []
    for key in now.keys() & before.keys():
        old, new = before[key], now[key]
        if isinstance(old, dict) and isinstance(new, dict) and key != "release.weights":
            changed += [f"{key}.{inner}" for inner in old if old[inner] != new.get(inner)]
        elif old != new:
            changed.append(key)
    return sorted(changed)
