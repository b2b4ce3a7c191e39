"""The JSON records that a release keeps, each with its format version."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict

from veilcheck.base.errors import InputError

FORMAT_VERSION = 1


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True)

    format_version: int = FORMAT_VERSION


Record = TypeVar("Record", bound=Stored)


def read_stored_text(path: Path, remedy: str) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path} is damaged or cannot be read. {remedy}") from error


def parse(model: type[Record], text: str, place: str, remedy: str) -> Record:
    try:
        data = json.loads(text)
        if data["format_version"] <= FORMAT_VERSION:
            return model.model_validate(data)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{place} is damaged. {remedy}") from None
    raise InputError(f"{place} has format version {data['format_version']}. Upgrade veilcheck to read it.")
