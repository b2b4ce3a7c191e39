"""The JSON records that a release keeps, each with its format version."""

import json
from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict

from veilcheck.base.errors import InputError

FORMAT_VERSION = 1


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True)
    remedy: ClassVar[str]

    format_version: int = FORMAT_VERSION

    @classmethod
    def read_text(cls, path: Path) -> str:
        try:
            return path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise InputError(f"{path} is damaged or cannot be read. {cls.remedy}") from error

    @classmethod
    def parse(cls, text: str, place: str) -> Self:
        try:
            data = json.loads(text)
            if data["format_version"] <= FORMAT_VERSION:
                return cls.model_validate(data)
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputError(f"{place} is damaged. {cls.remedy}") from None
        raise InputError(f"{place} has format version {data['format_version']}. Upgrade veilcheck to read it.")
