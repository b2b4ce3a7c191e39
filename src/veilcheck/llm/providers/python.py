"""`python`: the user's own agent, as a function."""

from contextlib import AbstractContextManager
from pathlib import Path

from veilcheck.base.digests import digest, file_hash
from veilcheck.base.errors import InputError
from veilcheck.base.plugins import PLUGIN, find_source
from veilcheck.llm.calls import Backend
from veilcheck.llm.providers.provider import Provider


class Python(Provider):
    keys = ("provider", "model", "source", "revision", "timeout")
    may_be_agent = True
    described_as = "your function"

    @classmethod
    def find_source(cls, model: str, folder: Path) -> Path | None:
        file = _file_in(model)
        return find_source(model, folder) if file is None else (folder / file.expanduser()).absolute()

    def check(self) -> None:
        _file_in(str(self.settings.model))

    def identity(self) -> list[str | None]:
        return [file_hash(self.source), str(self.settings.model)]

    def former_identity(self) -> list[str | None]:
        return [digest(self.source), str(self.settings.model)]

    def open(self, name: str, journal: Path, seed: int | None) -> AbstractContextManager[Backend]:
        from veilcheck.llm.function import open_function

        model = str(self.settings.model)
        in_module = f"agent:{model.rpartition(':')[2]}" if _file_in(model) else model
        return open_function(name, in_module, self.source, self.settings.timeout)

    @property
    def source(self) -> Path:
        source = self.settings.source
        if source is None or not source.is_file():
            raise InputError(f"There is no file {source} for {self.settings.model}. Paths start at the study's folder.")
        return source


def _file_in(model: str) -> Path | None:
    """The file of `agent.py:reply`, or None for `package.agent:reply`."""
    place, _, function = model.rpartition(":")
    if place.endswith(".py") and function.isidentifier():
        return Path(place)
    if not PLUGIN.fullmatch(model):
        raise ValueError(f'the model "{model}" names no function. Write agent.py:reply, or package.module:reply.')
    return None
