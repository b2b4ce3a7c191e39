"""The JSON records that a release keeps, each with its format version."""

import json
from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict, model_validator

from veilcheck.base.errors import InputError
from veilcheck.release.key import Key

FORMAT_VERSION = 2
"""2 keyed the hashes."""


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")
    remedy: ClassVar[str]

    format_version: int = FORMAT_VERSION
    veilcheck_version: str | None = None
    """None for a record that was written in format 1, even once it has been keyed."""
    key_id: str | None = None
    """Of the key of its hashes. None in format 1, whose hashes are plain."""

    @model_validator(mode="after")
    def _names_its_key(self) -> Self:
        if (self.key_id is None) != (self.format_version == 1):  # Its hashes would be keyed twice, or not at all.
            raise ValueError("key_id does not fit the format")
        return self

    def _with_key(self, key: Key, **hashes: object) -> Self:
        return self.model_copy(update={"format_version": FORMAT_VERSION, "key_id": key.id, **hashes})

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
