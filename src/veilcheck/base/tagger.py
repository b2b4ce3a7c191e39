"""The model that tags names, and its memory of the texts that it has read."""

import gc
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from veilcheck.base.checkpoints import load_whole
from veilcheck.base.devices import pick_device
from veilcheck.base.digests import digest_of, file_states
from veilcheck.base.entities import Span
from veilcheck.base.files import private_folder, write_text
from veilcheck.base.hub import loading, model_folder

REDACTOR, FINDER = "dslim/distilbert-NER", "dslim/bert-base-NER"
"""The defaults differ, so that the measure sees names that the redactor misses."""
MEMORY_MB = 1000

Model = str | Path

_KINDS = {
    "handle": "user",
    "organization": "^org|company",
    "location": "^loc|^gpe|^fac|city|state|county|country|street|(?<!mail.)address|zip|postcode",
    "person": "^per(?:son)?$|name|patient|doctor",
    "email": "mail",
    "phone": "phone|fax",
    "date": "date|time|^dob$",
    "code": "number|(?:^|_)id$|ssn|iban|password",
}
"""What a label holds, in the schemes of CoNLL, OntoNotes and the taggers of personal data. Any other is `misc`."""
_WINDOW, _OVERLAP = 384, 48
_WINDOWS_AT_ONCE = 4
_memory: ContextVar[tuple[Path, Callable[[str], str]] | None] = ContextVar("memory", default=None)


@contextmanager
def remembering(folder: Path, keyed: Callable[[str], str] = str) -> Iterator[None]:
    """Within the block, a text is tagged once. The folder gets offsets and kinds, under `keyed` hashes of the texts."""
    token = _memory.set((folder, keyed))
    try:
        yield
    finally:
        _memory.reset(token)


def find_names(texts: Sequence[str], model: Model) -> list[list[Span]]:
    """The names in each whole text. The default models expect cased English."""
    if not texts or not (memory := _memory.get()):
        return _tag(texts, model)
    folder, keyed = memory
    files = [state[:3] for state in file_states(model_folder(model))]
    folder = private_folder(folder) / digest_of([files, _WINDOW, _OVERLAP])[:16]
    known: dict[str, list[Any]] = {}
    for file in folder.glob("[!.]*.json"):
        with suppress(ValueError):  # What a damaged file held is tagged again.
            known |= json.loads(file.read_bytes())
    keys = [keyed(digest_of(text)) for text in texts]
    if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
        tagged = dict(zip(new, _tag(list(new.values()), model), strict=True))
        write_text(folder / f"{digest_of(list(new))[:16]}.json", json.dumps(tagged))
        known |= tagged
    return [[Span(*span) for span in known[key]] for key in keys]


@cache
def vocabulary(model: Model) -> dict[str, int]:
    """The model's words, each with its rank: the commonest come first, and "Mark" is apart from "mark"."""
    ranked = sorted(_tokenizer(model).get_vocab().items(), key=lambda entry: -entry[1])
    return {word.lstrip("▁Ġ"): rank for word, rank in ranked}


def unload() -> None:
    """Free the models' memory, for a process that goes on to other work. The next use loads one again."""
    if _load.cache_info().currsize:
        _load.cache_clear()
        gc.collect()


def _tag(texts: Sequence[str], model: Model) -> list[list[Span]]:
    # Texts of like length share a batch, which then needs little padding.
    order = sorted(range(len(texts)), key=lambda place: len(texts[place]))
    readable = [texts[place].encode(errors="replace").decode() for place in order]  # A lone surrogate becomes "?".
    found = dict(zip(order, _load(model)(readable) if texts else [], strict=True))
    return [
        [Span(name["start"], name["end"], _kind_of(name["entity_group"])) for name in found[place]]
        for place in range(len(texts))
    ]


@cache
def _kind_of(label: str) -> str:
    name = re.sub(r"^[bi]-", "", label.lower())
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, name)), "misc")


@cache
def _tokenizer(model: Model) -> Any:
    with loading(model, "a tagger of names") as folder:
        from transformers import AutoTokenizer

        return AutoTokenizer.from_pretrained(folder, model_max_length=_WINDOW)


@cache
def _load(model: Model) -> Any:
    """The model is float32 everywhere: in bfloat16 a name near the threshold depends on its batch."""
    from transformers import AutoModelForTokenClassification, pipeline

    from veilcheck.base.packing import speed_up_encoder

    with loading(model, "a tagger of names") as folder:
        network = load_whole(AutoModelForTokenClassification, folder, dtype="float32")
        if "person" not in map(_kind_of, network.config.id2label.values()):
            raise ValueError("None of its labels is for a person's name.")
        tagger = pipeline(
            "token-classification",
            model=network,
            tokenizer=_tokenizer(model),
            stride=_OVERLAP,
            aggregation_strategy="first",  # The models were trained on the first piece of each word.
            batch_size=_WINDOWS_AT_ONCE,
            device=pick_device(),
        )
    speed_up_encoder(tagger.model)
    return tagger
