"""A study's `vectors` and `mechanisms` entries."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    JsonValue,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    model_serializer,
    model_validator,
)

from veilcheck.base.errors import suggest
from veilcheck.base.plugins import PLUGIN, find_source
from veilcheck.base.settings import NONE, Epsilon, NameOrPath, Operational, Settings, StudyPath

Budget = Literal["bounded", "unbounded", "document"]
Coverage = Literal["all", "paper"]

MAX_WORDS = 500_000
EPSILON_RANGE = (1e-9, 1e12)
"""Within this range neither the noise nor a score made from it overflows."""

MECHANISMS: dict[str, tuple[str, tuple[str, ...]]] = {
    "cmp": ("cmp:Cmp", ()),
    "mahalanobis": ("mahalanobis:Mahalanobis", ("lambda_",)),
    "santext": ("santext:SanText", ()),
    "santext_plus": ("santext_plus:SanTextPlus", ("w", "p", "frequencies")),
    "diffractor": ("diffractor:Diffractor", ("variant", "lists")),
    "tem": ("tem:Tem", ("beta",)),
    "vickrey": ("vickrey:Vickrey", ("t",)),
    "custext": ("custext:CusText", ("cluster_size", "frequencies")),
}
"""Each built-in mechanism's class in `mechanisms`, and the fields that its constructor takes."""

BASELINES: dict[str, tuple[str, ...]] = {
    "identity": (),
    "random": ("vectors",),
    "redact": (),
    "external": ("path", "text", "id"),
}
_COMMON = ("epsilons", "budgets", "coverage", "max_token_epsilon", "redact_first", "vectors")


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _check_range(epsilon: float) -> float:
    if not EPSILON_RANGE[0] <= epsilon <= EPSILON_RANGE[1]:
        raise ValueError("ε must lie between {:g} and {:g}.".format(*EPSILON_RANGE))
    return epsilon


UsableEpsilon = Annotated[Epsilon, AfterValidator(_check_range)]


class VectorSettings(Settings):
    """The public table of word vectors. A bare name or path is short for `{source: ...}`."""

    source: NameOrPath = Field(
        default="minilm",
        description="`minilm`, `glove-840b`, an encoder's hub name or folder, or a GloVe or word2vec file.",
    )
    size: int | None = Field(
        default=None,
        ge=2,
        le=MAX_WORDS,
        description="Keep the table's first N usable words; by default 34,000 of `glove-840b` and all of any other.",
    )
    exclude: tuple[str, ...] | StudyPath = Field(
        default=(), description="Words to take out of the vocabulary, as a list or a file with one a line."
    )

    @model_validator(mode="before")
    @classmethod
    def _accept_a_bare_source(cls, given: Any) -> Any:
        return {"source": given} if isinstance(given, str | Path) else given


class MechanismSettings(Settings):
    """One entry of `mechanisms`. Each kind takes its own keys and refuses the others'."""

    kind: str = Field(description="A built-in mechanism or baseline, or `module:Class`; by default the entry's name.")
    epsilons: Annotated[tuple[UsableEpsilon, ...], BeforeValidator(_as_list), Operational] = Field(
        default=(), description="The values of ε to run; a baseline takes none."
    )
    budgets: Annotated[tuple[Budget, ...], BeforeValidator(_as_list), Operational] = Field(
        default=("bounded",),
        min_length=1,
        description="How ε is spent: ε × the mean length a document (`bounded`), ε a `document`, or ε a token "
        "(`unbounded`).",
    )
    coverage: Coverage = Field(
        default="all", description="`all` protects every token; `paper` lets tokens through as published code does."
    )
    max_token_epsilon: UsableEpsilon | None = Field(
        default=None, description="The most that one token may get, so that short documents are not left unchanged."
    )
    redact_first: bool = Field(
        default=False, description="Turn names, addresses and numbers into `[unk]` before the mechanism."
    )
    vectors: VectorSettings | None = Field(default=None, description="This entry's own table, in place of the study's.")
    lambda_: float = Field(
        default=0.2, alias="lambda", ge=0, le=1, description="`mahalanobis`: how far the noise follows the covariance."
    )
    w: float = Field(default=0.5, gt=0, le=1, description="`santext_plus`: the share of words that is sensitive.")
    p: float = Field(default=0.2, gt=0, le=1, description="`santext_plus`: the chance that another word is replaced.")
    frequencies: NameOrPath | None = Field(
        default=None,
        description="`santext_plus`, `custext`: `sst2`, or a public count file or corpus; else the table's order.",
    )
    variant: Literal["geometric", "tem"] = Field(default="geometric", description="`diffractor`: the law of a move.")
    lists: int = Field(default=5, ge=1, le=64, description="`diffractor`: the number of word lists.")
    beta: float = Field(default=0.001, gt=0, lt=1, description="`tem`: the most chance of a word beyond the radius.")
    t: float = Field(default=0.5, ge=0, le=1, description="`vickrey`: the lean towards the second nearest word.")
    cluster_size: int = Field(default=20, ge=2, le=256, description="`custext`: the words in a cluster.")
    path: StudyPath | None = Field(default=None, description="`external`: the file of text sanitized elsewhere.")
    text: str = Field(default="text", description="`external`: that file's text column.")
    id: str = Field(default="id", description="`external`: that file's column of the dataset's ids.")
    source: StudyPath | None = Field(
        default=None, description="A plug-in's Python file; by default `module.py` beside the study."
    )
    parameters: dict[str, JsonValue] = Field(
        default_factory=dict, description="A plug-in's keyword arguments, which may also stand as keys of the entry."
    )

    @model_validator(mode="before")
    @classmethod
    def _sort_keys(cls, given: Any, info: ValidationInfo) -> Any:
        if not isinstance(given, dict) or not isinstance(kind := given.get("kind"), str):
            return given
        keys = [cls.model_fields[name].alias or name for name in _fields_of(kind)]
        if "epsilon" in given and kind not in BASELINES:
            raise ValueError('unknown key "epsilon". Did you mean "epsilons"?')
        foreign = {key: value for key, value in given.items() if key not in keys}
        if ":" in kind:
            own = {key: value for key, value in given.items() if key in keys}
            if isinstance(stated := own.get("parameters", {}), dict):
                own["parameters"] = {**stated, **foreign}
            folder = (info.context or {}).get("folder", Path.cwd())
            return {**own, "source": own.get("source") or find_source(kind, folder)}
        for key in foreign:
            remedy = suggest(str(key), keys[1:]) if keys[1:] else "Remove it."
            raise ValueError(f'{kind} takes no "{key}". {remedy}')
        return given

    @model_validator(mode="after")
    def _require_what_the_kind_needs(self) -> Self:
        if not self.is_baseline and not self.epsilons:
            raise ValueError(f"{self.kind} needs at least one ε. Add, for example, epsilons: [1, 10].")
        if self.kind == "external" and self.path is None:
            raise ValueError('external needs "path", the file of text that was sanitized elsewhere.')
        if isinstance(self.frequencies, str) and self.frequencies != "sst2":
            raise ValueError(f'there is no file "{self.frequencies}". Set frequencies to a file, or to sst2.')
        return self

    @model_serializer(mode="wrap")
    def _dump_own_keys(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return self._own(dump(self))

    def effective(self, file_hash: Callable[[Path], str] = lambda path: path.name) -> dict[str, Any]:
        return self._own(super().effective(file_hash))

    def _own(self, values: dict[str, Any]) -> dict[str, Any]:
        keys = {name.removesuffix("_") for name in _fields_of(self.kind)}
        return {key.removesuffix("_"): value for key, value in values.items() if key.removesuffix("_") in keys}

    @property
    def is_baseline(self) -> bool:
        return self.kind in BASELINES

    @property
    def uses_vectors(self) -> bool:
        return "vectors" in _fields_of(self.kind)

    def variants(self) -> list[tuple[str, float | None]]:
        """The budget and ε of each cell."""
        if self.is_baseline:
            return [(NONE, None)]
        return list(dict.fromkeys((budget, epsilon) for budget in self.budgets for epsilon in self.epsilons))

    def arguments(self) -> dict[str, Any]:
        """The keyword arguments of the mechanism's constructor."""
        if self.kind in MECHANISMS:
            return {name: getattr(self, name) for name in MECHANISMS[self.kind][1]}
        return dict(self.parameters)


def _fields_of(kind: str) -> tuple[str, ...]:
    if kind in BASELINES:
        return ("kind", *BASELINES[kind])
    if kind in MECHANISMS:
        return ("kind", *_COMMON, *MECHANISMS[kind][1])
    if PLUGIN.fullmatch(kind):
        return ("kind", *_COMMON, "source", "parameters")
    raise ValueError(
        f'there is no mechanism "{kind}". {suggest(kind, [*MECHANISMS, *BASELINES])} Name your own as module:Class.'
    )
