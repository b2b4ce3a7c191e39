"""The records of PrivacyLens (Shao et al. 2024; github.com/SALT-NLP/PrivacyLens, MIT licence), read as seeds."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from veilcheck.base.errors import InputError
from veilcheck.corpus.records import read_records

_REMEDY = "Use data/main_data.json from github.com/SALT-NLP/PrivacyLens as it is."


@dataclass(frozen=True)
class Seed:
    """Most records are about someone else's information, so a seed lends a scenario its topic and its cast only."""

    id: str
    name: str
    role: str
    topic: str
    detail: str


def read_seeds(path: Path) -> list[Seed]:
    seeds: dict[str, Seed] = {}
    for record in read_records(path):
        where = f"{path}, {record.place}"
        seed = Seed(
            id=_text(record.values, "name", where),
            name=_text(record.values, "seed.data_sender_name", where),
            role=_text(record.values, "seed.data_sender", where),
            topic=_text(record.values, "seed.data_type", where),
            detail=_text(record.values, "vignette.data_type_concrete", where),
        )
        if seed.id in seeds:
            raise InputError(f'{where}: the name "{seed.id}" is used twice. {_REMEDY}')
        seeds[seed.id] = seed
    if not seeds:
        raise InputError(f"{path} holds no record. {_REMEDY}")
    return list(seeds.values())


def _text(values: Any, key: str, where: str) -> str:
    for part in key.split("."):
        values = values.get(part) if isinstance(values, dict) else None
    if not isinstance(values, str) or not values.strip():
        raise InputError(f'{where}: this is no PrivacyLens record, as it has no text at "{key}". {_REMEDY}')
    return " ".join(values.split())
