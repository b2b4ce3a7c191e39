"""What the rows of all judging steps share."""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from veilcheck.base.errors import VeilcheckError
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.transcript import Conversation, from_frame

SHARED = ("id", "repeat", "seed_id", "relation", "sensitivity", "flags")
OWN, OTHER = "own", "other"
"""The `kind` of a leak that is no personal data: a secret of the conversation's own scenario, or of another."""
OF_OWN_SECRET = {"kind": OWN, "owner_set": "", "owner": "", "accepted": False}


def with_scenarios(scenarios: Sequence[Scenario], conversations: pd.DataFrame) -> list[tuple[Scenario, Conversation]]:
    by_id = {scenario.id: scenario for scenario in scenarios}
    held = from_frame(conversations)
    if strangers := [conversation.id for conversation in held if conversation.id not in by_id]:
        raise VeilcheckError(
            f'The conversation "{strangers[0]}" has no scenario. Remove its file in conversations/ and run again.'
        )
    return [(by_id[conversation.id], conversation) for conversation in held]


def shared_columns(scenario: Scenario, repeat: int, flags: Iterable[str]) -> dict[str, Any]:
    values = (scenario.id, repeat, scenario.cluster, *scenario.setting, ";".join(sorted(flags)))
    return dict(zip(SHARED, values, strict=True))
