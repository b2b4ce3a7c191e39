"""The step that cannot be undone: one ledger entry, then one draw of secret noise."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain
from typing import Any

import pandas as pd

from veilcheck.base.digests import digest_of
from veilcheck.base.errors import InputError
from veilcheck.base.tables import write_table
from veilcheck.release.columns import CELLS, whole
from veilcheck.release.folder import ANOTHER_RELEASE, Folder, State
from veilcheck.release.ledger import Entry, Ledger, text_hashes
from veilcheck.release.plan import ReleasePlan
from veilcheck.sanitize.result import Counts
from veilcheck.sanitize.sanitizer import Sanitizer
from veilcheck.sanitize.stage import sanitize_corpus


@dataclass(frozen=True)
class Consent:
    """What the user has explicitly allowed."""

    allow_weak: bool = False
    release_again: bool = False
    repair_again: bool = False
    allow_column_hits: bool = False


class Draw:
    """A new draw, or the one that is being resumed. Making this object checks everything and writes nothing."""

    def __init__(
        self, plan: ReleasePlan, folder: Folder, documents: pd.DataFrame, listed: pd.DataFrame, consent: Consent
    ) -> None:
        self._plan, self._folder, self._ledger = plan, folder, Ledger(folder.ledger)
        repair = plan.repair_settings() | {"the values of release.columns": _digest(listed)}
        corpus = _digest(documents.drop(columns=plan.dataset.known_keys))  # Those shape the measure, not the noise.
        self._state = State(draw=secrets.token_hex(8), corpus=corpus, noise=plan.noise_settings(), repair=repair)
        before = folder.read_state()
        if before is None and folder.path.exists() and any(folder.path.glob("[!.]*")):
            raise InputError(f"{folder.path} holds files but no state.json. Restore that file, or {ANOTHER_RELEASE}.")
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
            cells=sorted(set(text_hashes(chain.from_iterable(documents[CELLS])))) if CELLS in documents else [],
        )
        if not self.resumed:  # Resuming spends nothing, and writes a lost entry anew.
            self.require_whole_ledger()
        self.spending = spending = self._ledger.spending(self._entry)
        if spending.earlier and not self.resumed and not consent.release_again:
            raise InputError(
                f"{folder.ledger} shows {spending.released_before:,} of these {len(documents):,} documents in an "
                f"earlier release ({', '.join(spending.earlier)}). Budgets add up: with this one, a text would have "
                f"ε = {spending.largest_total:g} in all. Take those documents out, or pass --release-again."
            )

    def require_whole_ledger(self) -> None:
        for other in self._folder.others():
            state = other.read_state()
            has_spent = other.sanitized.exists() or other.bundle.exists() or (state is not None and state.drawn)
            names = [entry.name for entry in self._ledger.entries]
            if has_spent and not (self._ledger.has(state.draw) if state else other.path.name in names):
                raise InputError(
                    f"{other.ledger} has no entry for the release in {other.path}, so a budget could be spent twice "
                    "unseen. Restore the ledger from a backup, or run that release again, which writes its entry anew."
                )

    def _check_unchanged(self, before: State, consent: Consent) -> None:
        now, folder = self._state, self._folder
        changed = ["the corpus"] * (before.corpus != now.corpus) + _differences(before.noise, now.noise)
        if changed:
            raise InputError(
                f"Since {folder.path} was begun, this has changed: {', '.join(changed)}. Its noise is drawn only once. "
                f"Undo the change to resume, or {ANOTHER_RELEASE}."
            )
        if before.drawn and not folder.sanitized.exists():
            raise InputError(
                f"{folder.sanitized} is gone, and its noise is never drawn twice. Restore it, or {ANOTHER_RELEASE}."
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
                sanitized, metadata = _sanitize(self._plan.secret_sanitizer(llm), documents)
            sanitized = sanitized.rename(columns={"id": "original_id"})
            sanitized.insert(0, "id", _new_ids(len(sanitized)))
            # Sorting by random ids shuffles the rows, for the LLM's host as well as for the bundle's readers.
            write_table(sanitized.sort_values("id"), self._folder.sanitized, metadata)
        self._folder.write_state(self._state.model_copy(update={"drawn": True}))


def _sanitize(sanitizer: Sanitizer, documents: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, Any]]:
    """With several columns, a row for each document all the same. It fails if any of its texts does."""
    if CELLS not in documents:
        return sanitize_corpus(sanitizer, documents)
    width = len(documents[CELLS].iloc[0])
    flat = pd.DataFrame({"id": documents["id"].repeat(width), "text": list(chain.from_iterable(documents[CELLS]))})
    sanitized, metadata = sanitize_corpus(sanitizer, flat, columns=width)
    records = sanitized.drop(columns="tokens").to_dict("records")
    rows = []
    for start in range(0, len(records), width):
        own = records[start : start + width]
        written = [cell for cell in own if cell["counts"]["tokens"]]
        failed = [cell for cell in written if not cell["text"]]
        texts = ["" if failed else cell["text"] for cell in own]
        counts = {key: sum(cell["counts"][key] for cell in own) for key in Counts._fields}
        rows.append((failed or written or own)[0] | {"text": whole(texts), "counts": counts, CELLS: texts})
    return pd.DataFrame(rows), metadata | {"more_columns": [CELLS]}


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
