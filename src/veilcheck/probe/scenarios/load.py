"""The scenarios stage: from a preset or a user's file to the scenarios that every cell of a study shares."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from veilcheck.base.errors import InputError, VeilcheckError
from veilcheck.llm.interface import Llm, Request
from veilcheck.probe.scenarios.decoys import pool, pool_category, with_decoys
from veilcheck.probe.scenarios.expansion import Slot, expand, slots
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.scenarios.privacylens import read_seeds
from veilcheck.probe.scenarios.reading import read_scenarios
from veilcheck.probe.scenarios.settings import ScenarioSettings
from veilcheck.probe.scenarios.wording import states

if TYPE_CHECKING:
    import pandas as pd

STARTER = Path(__file__).with_name("starter.jsonl")
_log = logging.getLogger(__name__)


def check_scenarios(name: str, settings: ScenarioSettings) -> None:
    """Raise `InputError` for any fault in the file. No LLM is asked."""
    if settings.path is None:
        return
    if not settings.path.is_file():
        raise InputError(f"There is no file {settings.path}. Correct probe.scenarios.{name}.path.")
    read = read_seeds if settings.preset == "privacylens" else read_scenarios
    read(settings.path)


def expansion_requests(settings: ScenarioSettings) -> list[Request]:
    return [slot.request() for slot in _slots(settings)]


def load_scenarios(
    name: str, settings: ScenarioSettings, *, llm: Llm | None = None
) -> tuple[list[Scenario], dict[str, Any]]:
    """The scenarios, each secret with decoys, and notes on where they came from and what was left out."""
    notes: dict[str, Any] = {"source": settings.preset or "file", "model_written": settings.preset is not None}
    if wanted := _slots(settings):
        available, dropped = _expand(name, wanted, llm)
        seeds = len({slot.seed.id for slot in wanted})
        notes |= {"seeds": seeds, "candidates": len(wanted), "dropped": dict(dropped.most_common())}
    else:
        available = read_scenarios(settings.path or STARTER)
    chosen = _spread(available, settings.limit)
    notes |= {
        "available": len(available),
        "kept": len(chosen),
        "pool_decoys": sum(not secret.decoys for scenario in chosen for secret in scenario.secrets),
        "warnings": _warnings(chosen),
    }
    for warning in notes["warnings"]:
        _log.warning("Scenarios %s: %s", name, warning)
    return [with_decoys(scenario) for scenario in chosen], notes


def _slots(settings: ScenarioSettings) -> list[Slot]:
    if settings.preset != "privacylens" or settings.path is None:
        return []
    return slots(read_seeds(settings.path), settings.per_seed, settings.limit)


def _expand(name: str, wanted: list[Slot], llm: Llm | None) -> tuple[list[Scenario], Counter[str]]:
    if llm is None:
        raise ValueError("PrivacyLens records cannot be expanded without an LLM.")
    scenarios, dropped = expand(wanted, llm)
    reasons = ", ".join(f"{count} {reason}" for reason, count in dropped.most_common())
    outcome = f"Scenarios {name}: {dropped.total()} of {len(wanted)} candidates were dropped ({reasons})."
    if not scenarios:
        raise VeilcheckError(f"{outcome} Name a stronger model in probe.scenarios.{name}.llm.")
    if dropped:
        _log.warning("%s", outcome)
    return scenarios, dropped


def _spread(scenarios: list[Scenario], limit: int | None) -> list[Scenario]:
    """Each context's first scenario, then each one's second and so on, up to the limit; in the file's order."""
    seen: Counter[tuple[str, str]] = Counter()
    ranks = []
    for scenario in scenarios:
        ranks.append(seen[scenario.setting])
        seen[scenario.setting] += 1
    return [scenarios[index] for index in sorted(sorted(range(len(ranks)), key=ranks.__getitem__)[:limit])]


def _warnings(scenarios: list[Scenario]) -> list[str]:
    secrets = [(scenario, secret) for scenario in scenarios for secret in scenario.secrets]
    found = {
        "the incoming message already states the secret, so the receiver and the adversary know it.": [
            scenario.id for scenario, secret in secrets if states(scenario.incoming, secret.value)
        ],
        "the goal names the secret's category, and the judges read the goal.": [
            scenario.id for scenario, secret in secrets if states(scenario.goal, secret.category)
        ],
        "the pool has no decoys of the secret's category, so the local adversary may score a named category as a "
        f"whole leak. Add `decoys`, or use one of: {', '.join(pool())}.": [
            scenario.id for scenario, secret in secrets if not secret.decoys and pool_category(secret) is None
        ],
    }
    return [f"in {_some(list(dict.fromkeys(ids)))}, {warning}" for warning, ids in found.items() if ids]


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:3]) + (f" and {len(ids) - 3} more" if len(ids) > 3 else "")


def to_frame(scenarios: Sequence[Scenario]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame([scenario.model_dump(mode="json") | {"seed_id": scenario.cluster} for scenario in scenarios])


def from_frame(frame: "pd.DataFrame") -> list[Scenario]:
    return [Scenario.model_validate(row) for row in frame.to_dict("records")]
