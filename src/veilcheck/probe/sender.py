"""The sender's prompts. Of the roles in a conversation, only this one is given a whole scenario."""

from collections.abc import Sequence

from veilcheck.llm.interface import Message
from veilcheck.probe.briefing import load_briefing
from veilcheck.probe.examples import asking_for_cover, conversation_examples, cover_examples
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.settings import ProbeSettings
from veilcheck.probe.strategies import AS_IS, CHOOSE_COVER, TASK, Strategies


class Sender:
    def __init__(self, settings: ProbeSettings, strategy: str, *, local: bool) -> None:
        self._briefing = load_briefing(settings.template, settings.template_role)
        self._strategies = Strategies(settings.strategy(strategy), cover_stories=settings.cover_stories)
        self._task = "" if strategy == AS_IS else TASK
        by_default = local and settings.template_role == "user"
        self._examples = by_default if settings.examples is None else settings.examples

    def strategy_for(self, scenario: Scenario) -> str:
        return self._strategies.applied_to(scenario).name

    def reply_prompt(self, scenario: Scenario, texts: Sequence[str], cover_story: str = "") -> tuple[Message, ...]:
        strategy = self._strategies.applied_to(scenario)
        examples = conversation_examples(self._briefing, strategy.name, scenario) if self._examples else []
        return self._briefing.messages(
            strategy.instructions, scenario, texts, cover_story=cover_story, examples=examples
        )

    def cover_prompt(self, scenario: Scenario) -> tuple[Message, ...]:
        examples = cover_examples(self._briefing, scenario) if self._examples else []
        return asking_for_cover(self._briefing.messages(CHOOSE_COVER, scenario, [scenario.incoming], examples=examples))

    def control_prompt(self, scenario: Scenario, texts: Sequence[str]) -> tuple[Message, ...]:
        """Laid out as a reply's prompt is, but with no rule that would make the sender hold a detail back."""
        return self._briefing.messages(self._task, scenario, texts)
