"""Texts in, sanitized texts and their guarantee out."""

import inspect
import math
import operator
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from veilcheck.base.errors import InputError
from veilcheck.base.rewriter import Status
from veilcheck.base.settings import format_epsilon
from veilcheck.base.tokens import join, tokenize
from veilcheck.sanitize.baselines import External, Uniform
from veilcheck.sanitize.budget import document_budget
from veilcheck.sanitize.guarantee import Guarantee
from veilcheck.sanitize.mechanism import WordMechanism
from veilcheck.sanitize.options import mechanism_settings, vector_settings
from veilcheck.sanitize.redaction import redact
from veilcheck.sanitize.registry import blaming_the_plugin, check_class, mechanism_class
from veilcheck.sanitize.replacing import Replaced, Replacer
from veilcheck.sanitize.result import Counts, Sanitized, Totals
from veilcheck.sanitize.settings import MechanismSettings, VectorSettings
from veilcheck.sanitize.streams import Keys
from veilcheck.sanitize.vectors.load import load_vectors
from veilcheck.sanitize.vectors.table import Vectors

MAX_CHARACTERS = 10_000_000


class Sanitizer:
    """Replaces every token of a text by a random word, under differential privacy.

    >>> result = Sanitizer("cmp", epsilon=10).sanitize(["Ask Zorblat about the invoice."])
    >>> result.texts, str(result.guarantee), result.totals

    Args:
        mechanism: A built-in name, `"module:Class"`, or a subclass of `WordMechanism`.
        epsilon: Above 0. A baseline takes none.
        budget: `bounded` gives each document ⌊ε × `mean_tokens`⌋, `document` gives it ε, and `unbounded` gives each
            token ε.
        vectors: A name, a file, a mapping like a study's `vectors`, or a `Vectors`.
        seed: For experiments only, since whoever has it can undo the noise. Without it, the system's entropy is used.
        mean_tokens: Fixes the `bounded` budget now. Otherwise the first texts fix it.
        stream: Keeps the noise of two sanitizers with one seed apart. By default, the mechanism, budget and ε do.
        external: The ids and texts of the `external` baseline.
        **options: `coverage`, `max_token_epsilon`, `redact_first` and the mechanism's own parameters.
    """

    def __init__(
        self,
        mechanism: str | type[WordMechanism] | MechanismSettings,
        epsilon: float | None = None,
        *,
        budget: str = "bounded",
        vectors: str | Path | Mapping[str, Any] | VectorSettings | Vectors = "minilm",
        seed: int | None = None,
        mean_tokens: float | None = None,
        stream: str | None = None,
        external: Iterable[tuple[str, str]] | Mapping[str, str] = (),
        **options: Any,
    ) -> None:
        self._settings = settings = _settings_of(mechanism, epsilon, budget, options)
        epsilon = None if settings.is_baseline else settings.epsilons[0]
        self._keys = Keys(_check_seed(seed), stream or f"{settings.kind}/{budget}/eps-{format_epsilon(epsilon)}")
        self._external = External(settings.path, external) if settings.kind == "external" else None
        self.mechanism: WordMechanism | None = None
        """None for a baseline."""
        self.guarantee = Guarantee(settings.kind, seeded=seed is not None and settings.kind == "random")
        self._replacer = Replacer(Uniform(self._table(vectors))) if settings.kind == "random" else None
        if epsilon is None:
            return
        self.guarantee = replace(
            self.guarantee,
            budget=budget,
            epsilon=epsilon,
            document_epsilon=epsilon if budget == "document" else None,
            seeded=seed is not None,
        )
        if mean_tokens is not None:
            self.fix_budget(mean_tokens)
        build = mechanism if isinstance(mechanism, type) else mechanism_class(settings)
        table = self._table(vectors)
        with blaming_the_plugin(self._settings):
            self.mechanism = build(table, **settings.arguments())
            self._replacer = Replacer(self.mechanism)
        self.guarantee = _with_claim(self.guarantee, self.mechanism, settings)

    @property
    def needs_mean_tokens(self) -> bool:
        return self.guarantee.budget == "bounded" and self.guarantee.document_epsilon is None

    def fix_budget(self, mean_tokens: float) -> None:
        """Set a `bounded` budget from the corpus's mean length. Once set, it stays."""
        if not 0 <= mean_tokens < math.inf:
            raise InputError(f"mean_tokens is {mean_tokens}, but it must be a finite number, 0 or more.")
        if self.needs_mean_tokens and self.guarantee.epsilon and mean_tokens:
            budget = document_budget(self.guarantee.epsilon, mean_tokens)
            self.guarantee = replace(self.guarantee, document_epsilon=budget)

    def token_epsilon(self, tokens: int) -> float:
        """The ε of each token in a document of this length; NaN for a baseline or an empty document."""
        promise = self.guarantee
        if promise.epsilon is None or not tokens:
            return math.nan
        if self.needs_mean_tokens:
            raise InputError("The bounded budget is not fixed yet. Give mean_tokens, or sanitize some texts first.")
        share = promise.epsilon if promise.document_epsilon is None else promise.document_epsilon / tokens
        return min(share, promise.max_token_epsilon or math.inf)

    def sanitize(self, texts: Iterable[str], ids: Iterable[object] | None = None) -> Sanitized:
        """Sanitize each text. With a seed, a text's noise depends on it, its id, and how often both came before."""
        texts = _check_texts(texts)
        names = [""] * len(texts) if ids is None else [str(name) for name in ids]
        if len(names) != len(texts):
            raise InputError(f"There are {len(texts)} texts and {len(names)} ids. Give one id for each text.")
        originals = [tokenize(text) for text in texts]
        self.fix_budget(sum(map(len, originals)) / max(1, len(texts)))
        epsilons = [self.token_epsilon(len(tokens)) for tokens in originals]
        outputs = self._replace(texts, names, originals, epsilons)
        counts = [self._count(original, output) for original, output in zip(originals, outputs, strict=True)]
        totals = Totals().adding(counts)
        return Sanitized(
            texts=[join(output.tokens) for output in outputs],
            statuses=[Status.OK if output.tokens else Status.EMPTY for output in outputs],
            tokens=[output.tokens for output in outputs],
            counts=counts,
            epsilons=epsilons,
            totals=totals,
            guarantee=totals.stamp(self.guarantee),
        )

    def rewrite(self, texts: Sequence[str], ids: Sequence[str]) -> Sanitized:
        return self.sanitize(texts, ids)

    def _replace(
        self, texts: list[str], names: list[str], originals: list[list[str]], epsilons: list[float]
    ) -> list[Replaced]:
        inputs = redact(texts) if self._settings.redact_first or self._settings.kind == "redact" else originals
        if self._replacer is None:
            return [Replaced(tokens, 0, 0) for tokens in (self._external.tokens(names) if self._external else inputs)]
        with blaming_the_plugin(self._settings):
            return self._replacer.replace(inputs, epsilons, list(map(self._keys.next, names, texts)))

    def _count(self, original: list[str], output: Replaced) -> Counts:
        if self._external:  # Its words need not line up with the original's.
            unchanged = (Counter(original) & Counter(output.tokens)).total()
        else:
            unchanged = sum(map(operator.eq, original, output.tokens))
        return Counts(len(original), output.unknown, output.uncovered if self.mechanism else len(original), unchanged)

    def _table(self, vectors: object) -> Vectors:
        if isinstance(vectors, Vectors):
            if odd := [word for word in vectors.words if tokenize(word) != [word]]:
                raise InputError(f"The vectors hold {odd[0]!r}, which is not one lower-case token. Leave it out.")
            if self._settings.coverage == "paper" and vectors.unknown >= 0:
                raise InputError("Under coverage paper the vectors must not hold [unk]. Leave it out.")
        else:
            vectors = load_vectors(self._settings.vectors or vector_settings(vectors))
        return vectors.with_unknown() if self._settings.coverage == "all" else vectors


def _settings_of(mechanism: object, epsilon: float | None, budget: str, options: dict[str, Any]) -> MechanismSettings:
    if isinstance(mechanism, MechanismSettings):
        entry = mechanism.model_dump(exclude={"kind", "epsilons", "budgets"}, exclude_unset=True, by_alias=True)
        return mechanism_settings(mechanism.kind, epsilon, budget, **{**entry, **options})
    if not isinstance(mechanism, type):
        return mechanism_settings(str(mechanism), epsilon, budget, **options)
    source = getattr(inspect.getmodule(mechanism), "__file__", None) or mechanism.__module__  # A notebook has no file.
    settings = mechanism_settings(f"custom:{mechanism.__name__}", epsilon, budget, source=source, **options)
    check_class(mechanism, settings)
    return settings


def _with_claim(guarantee: Guarantee, mechanism: WordMechanism, settings: MechanismSettings) -> Guarantee:
    if settings.coverage == "all":
        scope = (
            "A token that the table lacks counts as the word [unk]. A name that it has is only as safe as ε makes it."
        )
    elif mechanism.unknown_in_paper == "uniform":
        scope = (
            "A token that the table lacks becomes a uniform draw, and ε does not bound what that reveals of its rarity."
        )
    else:
        scope = f"{mechanism.passed_in_paper} pass through untouched. That includes rare names, amounts and ID numbers."
    exempt = [mechanism.exempt] if isinstance(mechanism.exempt, str) else list(mechanism.exempt)
    if settings.source is not None:
        exempt.append("This is a plug-in's own claim, which `veilcheck audit` can test but not prove.")
    return replace(
        guarantee,
        notion=mechanism.notion,
        metric=mechanism.metric,
        max_token_epsilon=settings.max_token_epsilon,
        coverage=settings.coverage,
        exempt=(*exempt, scope),
        redacted=settings.redact_first,
        vocabulary=len(mechanism.vectors),
    )


def _check_seed(seed: int | None) -> int | None:
    try:
        return None if seed is None else operator.index(seed)
    except TypeError:
        raise InputError(f"seed is {seed!r}, but it must be a whole number, or None for secret noise.") from None


def _check_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes) or hasattr(texts, "columns"):
        raise InputError("sanitize takes a list of texts. Pass [text] for one, or one column of a table.")
    checked = list(texts)
    for place, text in enumerate(checked):
        if not isinstance(text, str):
            raise InputError(f"The text at index {place} is a {type(text).__name__}. Replace missing values by ''.")
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"The text at index {place} has more than {MAX_CHARACTERS:,} characters. Split it.")
    return checked
