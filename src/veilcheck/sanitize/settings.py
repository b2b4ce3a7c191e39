"""A study's `vectors` and `mechanisms` entries."""

from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from veilcheck.base import tagger
from veilcheck.base.errors import InputError
from veilcheck.base.part_settings import PartSettings
from veilcheck.base.parts import Needs
from veilcheck.base.settings import NONE, Epsilon, NameOrPath, Operational, Settings, StudyPath, WhenSet, parse_epsilon
from veilcheck.sanitize.guarantee import CONTROL

Budget = Literal["bounded", "unbounded", "document"]
Coverage = Literal["all", "paper"]

MAX_WORDS = 500_000
EPSILON_RANGE = (1e-9, 1e12)
"""Within this range neither the noise nor a score made from it overflows."""
_HIGHEST_CORPUS_EPSILON = 10_000
"""OpenDP's account overflows some way beyond it."""

MECHANISMS = {
    "cmp": "veilcheck.sanitize.word.cmp:Cmp",
    "mahalanobis": "veilcheck.sanitize.word.mahalanobis:Mahalanobis",
    "santext": "veilcheck.sanitize.word.santext:SanText",
    "santext_plus": "veilcheck.sanitize.word.santext_plus:SanTextPlus",
    "diffractor": "veilcheck.sanitize.word.diffractor:Diffractor",
    "tem": "veilcheck.sanitize.word.tem:Tem",
    "vickrey": "veilcheck.sanitize.word.vickrey:Vickrey",
    "custext": "veilcheck.sanitize.word.custext:CusText",
    "dp_mlm": "veilcheck.sanitize.document.dp_mlm:DpMlm",
    "dp_prompt": "veilcheck.sanitize.document.dp_prompt:DpPrompt",
    "dp_synthetic": "veilcheck.sanitize.synthetic.dp_synthetic:DpSynthetic",
    "surrogate": "veilcheck.sanitize.document.surrogate:Surrogate",
    "llm": "veilcheck.sanitize.document.llm:LlmRewriter",
    "random": "veilcheck.sanitize.word.uniform:Uniform",
    "identity": "veilcheck.sanitize.document.identity:Identity",
    "redact": "veilcheck.sanitize.document.redact:Redact",
    "external": "veilcheck.sanitize.document.external:External",
}
_WORD_TABLE = Needs(memory_mb=500, uses_gpu=True)


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _as_labels(given: Any) -> Any:
    """In the spelling that a corpus gives them, whatever YAML made of them."""
    from veilcheck.corpus.documents import category

    if given is None:
        return None
    labels = [str(label).lower() if isinstance(label, bool) else label for label in _as_list(given)]
    if not all(isinstance(label, str | int | float) and str(label).strip() for label in labels):
        raise ValueError("this must be a list of labels, such as [good, bad].")
    return list(dict.fromkeys(category(str(label)) for label in labels))


def _check_range(epsilon: float) -> float:
    if not EPSILON_RANGE[0] <= epsilon <= EPSILON_RANGE[1]:
        raise ValueError("ε must lie between {:g} and {:g}.".format(*EPSILON_RANGE))
    return epsilon


def _check_reference(source: str | Path | None, info: ValidationInfo) -> str | Path | None:
    if isinstance(source, str) and source != "sst2":
        raise ValueError(f'there is no file "{source}". Set {info.field_name} to a file, or to sst2.')
    return source


UsableEpsilon = Annotated[Epsilon, AfterValidator(_check_range)]
ReferenceCorpus = Annotated[NameOrPath | None, AfterValidator(_check_reference)]
Frequencies = Annotated[
    ReferenceCorpus, Field(description="`sst2`, or a public count file or corpus; else the table's order.")
]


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
    vocabulary: Annotated[ReferenceCorpus, WhenSet] = Field(
        default=None, description="Use only the words of `sst2`, or of a public word list, count file or corpus."
    )

    @model_validator(mode="before")
    @classmethod
    def _accept_a_bare_source(cls, given: Any) -> Any:
        return {"source": given} if isinstance(given, str | Path) else given


class MechanismSettings(PartSettings):
    """One entry of `mechanisms`. Each kind takes its own keys and refuses the others'."""

    noun = "mechanism"
    built_in = MECHANISMS
    bases = tuple(f"veilcheck.sanitize.mechanism:{sort}Mechanism" for sort in ("Word", "Document", "Corpus"))

    kind: str = Field(description="A built-in mechanism or baseline, or `module:Class`; by default the entry's name.")
    epsilons: Annotated[tuple[UsableEpsilon, ...], BeforeValidator(_as_list), Operational] = Field(
        default=(),
        description="The values of ε to run. A document plug-in needs none; of the baselines, `external` takes some.",
    )
    budgets: Annotated[tuple[Budget, ...], BeforeValidator(_as_list), Operational] = Field(
        default=("bounded",),
        min_length=1,
        description="How ε is spent: ε × the mean length a document (`bounded`), ε a `document`, or ε a token "
        "(`unbounded`).",
    )
    repeats: Annotated[int, Operational] = Field(
        default=1, ge=1, le=100, description="Draws of the noise on a dataset. Their scores are pooled."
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
    unit: Literal["document", "person"] = Field(
        default="document", description="What a synthetic corpus's ε protects: a `document`, or all of a `person`'s."
    )
    delta: float = Field(
        default=1e-6, ge=1e-30, lt=1, description="A synthetic corpus's δ. Keep it below 1 over the number of units."
    )
    labels: Annotated[tuple[str, ...] | None, BeforeValidator(_as_labels)] = Field(
        default=None, description="The public list of a synthetic corpus's labels; `[]` writes texts without one."
    )
    texts: int = Field(default=1000, ge=1, le=1_000_000, strict=True, description="The size of a synthetic corpus.")

    @model_validator(mode="after")
    def _require_an_epsilon(self) -> Self:
        if self.part.needs_epsilon and not self.epsilons:
            raise ValueError(f"{self.kind} needs at least one ε. Add, for example, epsilons: [1, 10].")
        if self.part._needs_llm and not self.llm:
            raise ValueError(f'{self.kind} needs "llm": an entry of `llms`, or for `veilcheck sanitize`, --llm.')
        if self.synthesizes and max(self.epsilons, default=0) > _HIGHEST_CORPUS_EPSILON:
            raise ValueError(
                f"the ε of {self.kind} is for a whole {self.unit}, and may be {_HIGHEST_CORPUS_EPSILON:,} at most. "
                "Usual values are 1 to 10."
            )
        self._cells()
        return self

    def at(self, epsilon: float | str | None) -> Self:
        """These settings in the cell of one ε, which may be spelled as in a path. Their files are that cell's own."""
        number = parse_epsilon(epsilon) if self.epsilons else None
        arguments = self.part._arguments_at(self.parameters, number)
        return (
            self if arguments is self.parameters else self.model_copy(update={"parameters": arguments, "epsilons": ()})
        )

    def _cells(self) -> list[Self]:
        """These settings, or else one copy for each ε."""
        cells = [self.at(epsilon) for epsilon in self.epsilons or [None]]
        return [self] if cells[0] is self else cells

    def files(self) -> Iterator[tuple[str, Path]]:
        return (file for cell in self._cells() for file in PartSettings.files(cell))

    def check(self) -> None:
        for cell in self._cells():
            PartSettings.check(cell)

    def check_dataset(self, *, has_label: bool, has_person: bool, name: str = "The dataset") -> None:
        """Raise `InputError` if a corpus mechanism cannot be run on a dataset with these columns."""
        if has_label and self.labels is None and self.epsilons:
            raise InputError(
                f"{name} has a label, so {self.kind} needs `labels`, such as labels: [good, bad]. List all that are "
                "possible, since a list that is read from the corpus would reveal a rare one. To write texts without "
                "labels, set labels: []."
            )
        if self.labels and not has_label:
            raise InputError(f"{name} has no label, but {self.kind} has `labels`. Name its `label`, or remove them.")
        if self.unit == "person" and not has_person:
            raise InputError(f"{name} names no people, but {self.kind} has unit: person. Name its `person` column.")

    @property
    def paired(self) -> bool:
        """Whether each text stands for one original."""
        return bool(self.part.is_paired(self.parameters))

    @property
    def synthesizes(self) -> bool:
        """Whether it is a `CorpusMechanism`."""
        return "texts" in self.part._entry_keys

    @property
    def shows_llm_text(self) -> bool:
        """Whether its LLM may be sent private text."""
        return not self.synthesizes or self.source is not None

    @property
    def is_baseline(self) -> bool:
        return bool(self.part.is_baseline)

    @property
    def uses_vectors(self) -> bool:
        return "vectors" in self.part._entry_keys

    @property
    def takes_any_text(self) -> bool:
        return bool(self.part.takes_any_text)

    @property
    def is_cheap(self) -> bool:
        """Whether an attacker can run it many times over, without a language model."""
        return bool(self.part._is_cheap)

    @property
    def version(self) -> int:
        """Under `redact_first`, a new redactor remakes the text too."""
        redactor = resolve_name(MECHANISMS["redact"])._version if self.redact_first else 0
        return int(self.part._version + redactor)

    @property
    def needs(self) -> Needs:
        redactor = Needs((tagger.REDACTOR,), tagger.MEMORY_MB) if self.redact_first else Needs()
        return super().needs + redactor + (_WORD_TABLE if self.uses_vectors else Needs())

    def variants(self) -> list[tuple[str, float | None]]:
        """The budget and ε of each cell."""
        if self.synthesizes:
            drawn: list[tuple[str, float | None]] = [(self.unit, epsilon) for epsilon in dict.fromkeys(self.epsilons)]
            return [*(drawn or [(NONE, None)]), (CONTROL, None)]
        budgets = (NONE,) if self.is_baseline else self.budgets  # Nothing is known of how another tool spent its ε.
        cells = dict.fromkeys((budget, epsilon) for budget in budgets for epsilon in self.epsilons)
        return [*cells] or [(NONE, None)]
