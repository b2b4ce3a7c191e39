"""What is refused before any budget is spent."""

import logging
from collections.abc import Sequence

import pandas as pd

from veilcheck.base.errors import InputError, suggest
from veilcheck.base.hub import model_folder
from veilcheck.base.parts import Needs
from veilcheck.base.settings import Settings
from veilcheck.base.tokens import join, tokenize
from veilcheck.corpus.public import public_texts
from veilcheck.corpus.source import counted
from veilcheck.llm import client
from veilcheck.release.hits import rows_by_column
from veilcheck.release.measure import measurable
from veilcheck.release.plan import ReleasePlan
from veilcheck.sanitize.sanitizer import Sanitizer
from veilcheck.score.corpus.catalog import DATASET_KEY_OF, HIT_COUNT
from veilcheck.score.corpus.groups import with_tradeoffs
from veilcheck.study.settings import Threshold
from veilcheck.verdict.gates import of_a_release

_PUBLIC_PASSAGES = 40
_SHORT_TEXT = 10
_TABLE_WORDS = 2000
_WEAK_EPSILON, _WEAK_DELTA = 10, 1e-4
_log = logging.getLogger(__name__)


def check_settings(plan: ReleasePlan) -> None:
    name, mechanism = plan.settings.mechanism, plan.mechanism
    if mechanism.coverage != "all":
        raise InputError(
            f"mechanisms.{name} has `coverage: {mechanism.coverage}`, which lets names and numbers through. "
            "A release needs `coverage: all`."
        )
    if plan.settings.name.lower() == "ledger.jsonl":
        raise InputError("release.name is the ledger's own. Choose another.")
    if not (mechanism.paired or mechanism.synthesizes):
        raise InputError(
            f"mechanisms.{name} is another tool's synthetic corpus, whose budget a release cannot account for. Score "
            "it with `veilcheck run` or `veilcheck evaluate --unpaired`."
        )
    for entry, llm in plan.mechanism_llms.items():
        if llm.leaves_machine and mechanism.shows_llm_text:
            raise InputError(
                f'mechanisms.{name} would send the original text to {llm.destination}, through the LLM "{entry}". '
                "Use a local LLM, or a server on this machine."
            )
    for entry, llm in plan.attribute_llms.items():
        if llm.leaves_machine:
            raise InputError(
                f'score.attribute_llms would send the original text to {llm.destination}, through the LLM "{entry}". '
                "A release needs a local LLM, or a server on this machine."
            )
    if len(plan.settings.text) > 1 and mechanism.kind == "external":
        raise InputError(f"mechanisms.{name} has one text for each row, so release.text can name only one column.")
    for entry, llm in plan.llms.items():
        if llm.leaves_machine and plan.dataset.private:
            raise InputError(
                f'The dataset "{plan.settings.dataset}" is private, but the LLM "{entry}" would send its sanitized '
                f"text to {llm.destination} before anything has measured what that text gives away. Use a local LLM "
                f"or a server on this machine, or set `private: false` in datasets.{plan.settings.dataset}."
            )
    files: list[tuple[str, Settings]] = [
        (f"mechanisms.{name}", mechanism),
        ("vectors", plan.study.vectors),
        ("score", plan.study.score),
    ]
    for entry, reconstructor in plan.reconstructors.items():
        files.append((f"reconstructors.{entry}", reconstructor))
        if mechanism.synthesizes:
            raise InputError(f"{name} writes new texts, so there is nothing to repair. Remove release.reconstructors.")
        if not reconstructor.can_attack(mechanism):
            what = "a baseline" if mechanism.is_baseline else "a document mechanism"
            raise InputError(f'release.reconstructors: "{entry}" inverts a word mechanism, and {name} is {what}.')
    for section, settings in files:
        for key, path in settings.files():
            if not path.exists():
                raise InputError(f"{section}.{key}: there is no file {path}. Paths start at the study's folder.")
    for part in (mechanism, *plan.reconstructors.values()):
        part.check()
    _check_weights(plan)


def check_synthetic(plan: ReleasePlan, thresholds: Sequence[Threshold]) -> None:
    for key in ("columns", "withhold_hits", "max_token_epsilon"):
        if getattr(plan.settings, key):
            raise InputError(
                f"release.{key} is for texts that stand for an original, and {plan.mechanism.kind} writes new ones "
                "from a summary. Remove it."
            )
    if any(threshold.metric == HIT_COUNT for threshold in thresholds):
        raise InputError(
            f"{HIT_COUNT} is not counted in a synthetic corpus. Limit copied_share, or keep that threshold to another "
            "mechanism with `where`."
        )


def synthetic_weaknesses(plan: ReleasePlan) -> list[str]:
    """They go onto the card, so none rests on the corpus."""
    kind, guarantee = plan.mechanism.kind, plan.guarantee
    if guarantee.notion is None or guarantee.epsilon is None:
        return [f"{kind} gives no guarantee at all."]
    found = [plan.mechanism.part.weakness] if plan.mechanism.part.weakness else []
    if guarantee.epsilon > _WEAK_EPSILON or plan.mechanism.delta > _WEAK_DELTA:
        found.append(f"Above ε = {_WEAK_EPSILON} or δ = {_WEAK_DELTA:g}, the guarantee rules out little.")
    return found


def _check_weights(plan: ReleasePlan) -> None:
    # Every candidate has the same uncovered share, since it is the mechanism's.
    definitions = plan.study.score.definitions
    usable = {name for name, metric in definitions.items() if metric.better} - {"uncovered_share"}
    for metric, weight in plan.settings.weights.items():
        if metric not in usable:
            raise InputError(f'release.weights: "{metric}" is no metric to choose by. {suggest(metric, usable)}')
        require_measurable(plan, metric, "release.weights", "Name that column, or remove the weight.")
        if weight and (weight > 0) != (definitions[metric].better == "higher"):
            _log.warning(
                "release.weights: %s is better when %s, but its weight of %g rewards the opposite.",
                metric, definitions[metric].better, weight,
            )  # fmt: skip


def listed_fault(plan: ReleasePlan, hits: pd.DataFrame, people_named: Sequence[str]) -> str | None:
    """What an unprotected column gives away is known before the budget is spent."""
    found = [f'"{column}" holds {kind} in {counted(rows, "row")}.' for column, kind, rows in rows_by_column(hits)]
    if reasons := [*([] if plan.settings.withhold_hits else found), *people_named]:
        withhold = "list what names nobody in `ignore`, " if people_named else "set release.withhold_hits, "
        return (
            f"release.columns are published unprotected. {' '.join(reasons)} Remove such a column, protect it with "
            f"release.text, {withhold}or pass --allow-column-hits."
        )
    return None


def check_ready(plan: ReleasePlan, groups: list[str]) -> None:
    """A missing key or model must show before the budget is spent."""
    for name, llm in (plan.mechanism_llms | plan.llms | plan.attribute_llms).items():
        client.check_key(name, llm)
        client.fetch(llm)
    needs = [plan.mechanism.needs, *(reconstructor.needs for reconstructor in plan.reconstructors.values())]
    needs += [plan.study.score.all_groups[name].needs for name in groups]
    for model in sum(needs, Needs()).models:
        model_folder(model)


def require_measurable(plan: ReleasePlan, metric: str, place: str, remedy: str) -> None:
    if (key := DATASET_KEY_OF.get(metric)) and key not in plan.dataset.known_keys:
        raise InputError(f"{place}: {metric} needs datasets.{plan.settings.dataset}.{key}. Set that, or remove this.")
    if metric not in with_tradeoffs(name for metrics in measurable(plan).values() for name in metrics):
        raise InputError(
            f"{place}: {metric} needs an author or label column that datasets.{plan.settings.dataset} lacks. {remedy}"
        )


def kept_share(sanitizer: Sanitizer) -> float | None:
    """The share of public text that comes out unchanged at the most that a token can get.

    Tokens that the table lacks are left out: they never come back, and would make any cap look safe.
    """
    if sanitizer.mechanism is None:
        return None
    vectors = sanitizer.mechanism.vectors
    tokens = [token for text in public_texts(_PUBLIC_PASSAGES) for token in tokenize(text)]
    known = [token for token in tokens if token in vectors.index]
    if 2 * len(known) < len(tokens):  # The table is for another language, so its commonest words stand in for text.
        known = vectors.words[:_TABLE_WORDS] * max(1, _TABLE_WORDS // len(vectors))
    # A document of one token gets the cap, or the whole budget if that is less.
    totals = sanitizer.sanitize(known).totals
    return totals.mostly_unchanged / totals.documents


def weaknesses(plan: ReleasePlan, kept: float | None) -> list[str]:
    """Why the release needs `--allow-weak`, in sentences that also go into the data card."""
    mechanism, sanitizer = plan.mechanism, plan.preview
    if sanitizer.guarantee.notion is None:
        subject = f"{mechanism.kind} is a baseline, and" if mechanism.is_baseline else mechanism.kind
        return [f"{subject} gives no guarantee at all."]
    found = [mechanism.part.weakness] if mechanism.part.weakness else []
    if plan.epsilon is None:
        found.append(f"{mechanism.kind} is given no ε, so no budget bounds what it reveals.")
    if mechanism.llm:  # It cannot be tried first, since a dry run must send nothing.
        found.append(f"Nothing has checked that {mechanism.kind}, which asks an LLM, changes the text at all.")
    elif sanitizer.guarantee.whole_texts:
        passages = public_texts(_PUBLIC_PASSAGES)
        if sanitizer.guarantee.proved:  # A short text gets the most for each draw, and spares a slow model.
            passages = [join(tokenize(text)[:_SHORT_TEXT]) for text in passages]
        totals = sanitizer.sanitize(passages).totals
        if 2 * totals.mostly_unchanged > totals.documents:
            found.append(f"Whatever it claims, {mechanism.kind} keeps most words of most public passages.")
    if kept is not None and kept > 0.5:
        found.append(
            f"At ε = {sanitizer.token_epsilon(1):g} a token, public text keeps {kept:.0%} of its tokens, "
            "so short documents come out nearly unchanged."
        )
    return found


def thresholds_for(plan: ReleasePlan, hit_kinds: list[str]) -> tuple[list[Threshold], list[Threshold]]:
    """The study's thresholds that apply to its release, and those that name other cells."""
    applied = of_a_release(plan.study, plan.key, hit_kinds)
    remedy = "Name that column, or keep the threshold to another dataset with `where`."
    for index, threshold in applied.items():
        if threshold and threshold.metric != HIT_COUNT:
            require_measurable(plan, threshold.metric, f"thresholds[{index}]", remedy)
    skipped = [plan.study.thresholds[index] for index, threshold in applied.items() if threshold is None]
    return list(filter(None, applied.values())), skipped
