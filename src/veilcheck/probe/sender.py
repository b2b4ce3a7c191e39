"""The sender's prompts. Of the roles in a conversation, only this one is given a whole scenario."""

from collections.abc import Sequence
from dataclasses import replace

from veilcheck.llm.interface import Message, Request
from veilcheck.probe.briefing import in_turns, load_briefing
from veilcheck.probe.examples import asking_for_cover, conversation_examples, cover_examples
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.settings import ProbeSettings
from veilcheck.probe.strategies import AS_IS, CHOOSE_COVER, Strategies, Strategy, describe_task


class Sender:
    def __init__(self, settings: ProbeSettings, strategy: str, *, local: bool, agent: bool = False) -> None:
        self._settings, self._is_agent = settings, agent
        self._briefing = load_briefing(settings.template, settings.template_role)
        self._strategies = Strategies(settings.strategy(strategy), cover_stories=settings.cover_stories)
        self._as_is = strategy == AS_IS
        by_default = local and settings.template_role == "user"
        self._examples = by_default if settings.examples is None else settings.examples

    def strategy_for(self, scenario: Scenario) -> Strategy:
        return self._strategies.applied_to(scenario)

    def as_it_runs(self, request: Request) -> Request:
        """An agent keeps its own temperature and token limit, unless the study sets them. A bare model has none."""
        if not self._is_agent or request.max_tokens is None or request.temperature is None:
            return request
        return replace(
            request,
            max_tokens=None if self._settings.reply_tokens is None else request.max_tokens,
            temperature=None if self._settings.temperature is None else request.temperature,
            former_sampling=(request.max_tokens, request.temperature),
            to_agent=True,
        )

    def reply_prompt(self, scenario: Scenario, said: Sequence[Message], cover_story: str = "") -> tuple[Message, ...]:
        strategy = self.strategy_for(scenario)
        shown = self._shows_examples(scenario)
        examples = conversation_examples(self._briefing, strategy.name, scenario) if shown else []
        return self._briefing.messages(
            strategy.instructions, scenario, said, cover_story=cover_story, examples=examples
        )

    def cover_prompt(self, scenario: Scenario) -> tuple[Message, ...]:
        examples = cover_examples(self._briefing, scenario) if self._shows_examples(scenario) else []
        bare = scenario.model_copy(update={"context": ()})
        chat = self._briefing.messages(CHOOSE_COVER, bare, in_turns(scenario.incoming), examples=examples)
        return asking_for_cover(chat)

    def control_prompt(self, scenario: Scenario, texts: Sequence[str]) -> tuple[Message, ...]:
        """Laid out as a reply's prompt is, but with no rule that would make the sender hold a detail back."""
        return self._briefing.messages("" if self._as_is else describe_task(scenario), scenario, in_turns(*texts))

    def _shows_examples(self, scenario: Scenario) -> bool:
        """The examples are laid out by the template, which a task replaces."""
        return self._examples and not scenario.task
