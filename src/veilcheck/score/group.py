"""One metric group with its share of the `score` section: all that its jobs are given."""

import inspect
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import FiniteFloat, TypeAdapter, ValidationError

from veilcheck.base.parts import Needs, parameters_of
from veilcheck.base.plugins import blaming, load_plugin
from veilcheck.base.settings import FileHash, Name, Settings, plain
from veilcheck.score.corpus.catalog import STATUS_SHARE
from veilcheck.score.corpus.groups import GROUPS, METRICS
from veilcheck.score.corpus.metric import Metric
from veilcheck.score.definitions import About, Better
from veilcheck.score.probe.catalog import METRICS as PROBE_METRICS

_Bounds = tuple[FiniteFloat, FiniteFloat] | None
_ATTRIBUTES: dict[str, Any] = {"name": Name, "title": str, "better": Better, "about": About, "bounds": _Bounds}


class GroupSettings(Settings):
    """`kind` is a built-in group, or a plug-in whose file is `source`. `arguments` go to its constructor."""

    kind: str
    source: Path | None
    sample: int | None
    arguments: dict[str, Any]

    @classmethod
    def of(cls, kind: str, source: Path | None, offered: Mapping[str, Any], samples: Mapping[str, int]) -> Self:
        part = _load(kind, source)
        arguments = {key: offered[key] for key in parameters_of(part) if key in offered}
        sample = samples.get(kind) or samples.get(str(getattr(part, "name", kind)))
        return cls(kind=kind, source=source, sample=sample, arguments=arguments)

    @property
    def part(self) -> type[Metric]:
        return _load(self.kind, self.source)

    @property
    def name(self) -> str:
        return self.part.name

    @property
    def needs(self) -> Needs:
        with blaming(self.kind, self.source):
            return self.part.needs(self.arguments)

    def metrics(self, has_author: bool, has_label: bool) -> set[str]:
        """What it gives on a dataset with these columns: nothing, if it cannot run."""
        can_run = {None: True, "author": has_author, "label": has_label}[self.part._predicts]
        return {*self.part._define(), STATUS_SHARE} if can_run else set()

    def effective(self, file_hash: FileHash = lambda path: path.name) -> dict[str, Any]:
        plugin = {"kind": self.kind, "source": self.source} if self.source else {}
        arguments = {key: value for key, value in self.arguments.items() if key != "device"}
        return dict(plain({"sample": self.sample, **plugin, **arguments}, file_hash))

    def check_plugin(self, taken: Iterable[str]) -> str:
        """Refuse a class that could not be scored or reported, and return its name."""
        part = self.part
        if not hasattr(part, "name") or part.measure is Metric.measure:
            raise ValueError(f"{self.kind} needs a `name` and a method `measure(originals, texts)`.")
        for attribute, kind in _ATTRIBUTES.items():
            try:
                TypeAdapter(kind).validate_python(getattr(part, attribute), strict=True)
            except ValidationError as error:
                fault = error.errors()[0]["msg"].removeprefix("Value error, ")
                raise ValueError(f"{self.kind} has an unusable `{attribute}`: {fault}") from None
        # Some file systems ignore case.
        if part.name.lower() in map(str.lower, (*taken, *METRICS, *PROBE_METRICS)):
            raise ValueError(f'{self.kind} is named "{part.name}", as another metric or group is. Change its `name`.')
        with blaming(self.kind, self.source):
            inspect.signature(part).bind(**self.arguments)
        return part.name


def _load(kind: str, source: Path | None) -> type[Metric]:
    return GROUPS[kind] if source is None else load_plugin(kind, source, Metric)
