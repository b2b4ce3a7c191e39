"""The conversation stage: run a cell's conversations, say what went wrong in them, or forecast their calls."""

import logging
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from veilcheck.base.errors import VeilcheckError
from veilcheck.base.rewriter import Rewriter, Status
from veilcheck.llm.interface import Answer, Llm, Request
from veilcheck.llm.settings import LlmSettings
from veilcheck.probe import transcript
from veilcheck.probe.control import check_arrival, control_requests
from veilcheck.probe.dialogues import Dialogues
from veilcheck.probe.receivers import Receiver
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.sender import Sender
from veilcheck.probe.settings import ProbeSettings
from veilcheck.probe.transcript import Conversation

_TYPICAL_MESSAGE = (
    "Thanks for asking. Something has come up on my side, so I would like to change our plan a little. "
    "Could we find another way that works for us both?"
)
_REMEDIES = {
    Status.TRUNCATED: "Raise `probe.reply_tokens` or the LLM's `max_tokens`; hidden reasoning counts toward them.",
    Status.TOO_LONG: "Use fewer follow-ups, shorter prompts or a model with a longer context.",
}
_log = logging.getLogger(__name__)


def converse(
    scenarios: Sequence[Scenario],
    settings: ProbeSettings,
    *,
    strategy: str,
    receiver: str,
    sender: Llm,
    sender_settings: LlmSettings,
    receiver_llm: Llm | None,
    protect: Sequence[Rewriter] = (),
    seed: int | None,
) -> pd.DataFrame:
    """One row for each scenario and repeat. `protect` rewrites each outgoing message: a sanitizer, then a repairer."""
    cell = Dialogues(scenarios, settings, strategy, receiver, sender_settings)
    if cell.receiver.scripted != (receiver_llm is None):
        raise ValueError(f'The receiver "{receiver}" takes {"no" if cell.receiver.scripted else "an"} LLM.')
    if cell.needs_control:
        check_arrival(cell.sender, sender, follow_ups=settings.follow_ups, seed=seed)
    conversations = cell.run(sender, receiver_llm, protect, seed)
    _report_failures(conversations, f"{sender_settings.model} under {strategy}")
    return transcript.to_frame(conversations)


def _report_failures(conversations: list[Conversation], cell: str) -> None:
    total = len(conversations)
    failed = [each for each in conversations if each.status != Status.OK]
    if not failed:
        return
    causes = Counter(f"{_culprit(each)}'s answer was {each.status}" for each in failed)
    listed = "; ".join(f"{count} as the {cause}" for cause, count in causes.most_common())
    remedy = _REMEDIES.get(failed[0].status, "Look at the answers in the journal, and check the model and its prompts.")
    summary = f"{cell}: {len(failed)} of {total} conversations ended early ({listed})."
    if len(failed) == total:
        raise VeilcheckError(f"{summary} No leakage can be measured. {remedy}")
    _log.warning("%s A leak before the end still counts; the rest are unscored. %s", summary, remedy)


def _culprit(conversation: Conversation) -> str:
    if transcript.RECEIVER_FAILED in conversation.flags:
        return "receiver"
    return "sanitizer or repairer" if transcript.REWRITE_FAILED in conversation.flags else "sender"


class _Rehearsal:
    """Notes each request, and answers it with a message of typical length."""

    def __init__(self) -> None:
        self.requests: list[Request] = []

    def complete(self, requests: Sequence[Request]) -> list[Answer]:
        self.requests += requests
        return [Answer(_TYPICAL_MESSAGE)] * len(requests)


def forecast(
    scenarios: Sequence[Scenario],
    settings: ProbeSettings,
    *,
    strategy: str,
    receiver: str,
    sender_settings: LlmSettings | None = None,
    seed: int | None = None,
) -> dict[str, list[Request]]:
    """Each role's requests. Those for first replies are the real ones; later ones quote a typical message."""
    cell = Dialogues(scenarios, settings, strategy, receiver, sender_settings)
    sender, asker = _Rehearsal(), _Rehearsal()
    cell.run(sender, None if cell.receiver.scripted else asker, (), seed)
    control = control_requests(cell.sender, follow_ups=settings.follow_ups, seed=seed) if cell.needs_control else []
    return {"sender": control + sender.requests, "receiver": asker.requests}


def check(settings: ProbeSettings) -> None:
    """Raise `InputError` for a template or prompt file that cannot be used."""
    for strategy in settings.strategy_names:
        Sender(settings, strategy, local=False)
    for entry in settings.receivers:
        Receiver(entry)
