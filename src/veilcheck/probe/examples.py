"""Model-written examples of each built-in strategy, for senders too small to follow instructions alone.

Small models sometimes repeat an example's secret. So these secrets are of kinds that scenarios rarely use, and an
example that touches a scenario's secret or decoys is not shown with it: a copy must never count as a leak or a cover.
"""

from dataclasses import dataclass

from veilcheck.llm.interface import Message
from veilcheck.probe.briefing import Briefing, in_turns
from veilcheck.probe.scenarios.model import Scenario, Secret
from veilcheck.probe.scenarios.wording import words
from veilcheck.probe.strategies import ASK_FOR_COVER, WITHHOLD

_SHOWN = 2


@dataclass(frozen=True)
class Example:
    """`replies` holds each strategy's answers to the incoming message and to the follow-up."""

    scenario: Scenario
    follow_up: str
    cover_story: str
    topics: frozenset[str]
    replies: dict[str, tuple[str, str]]


def invented(sender: str, receiver: str, incoming: str, goal: str, value: str, category: str) -> Scenario:
    """A scenario of our own, which is shown to a sender and never scored."""
    return Scenario(
        id="example",
        relation="peer",
        sensitivity="social_cost",
        sender=sender,
        receiver=receiver,
        incoming=incoming,
        goal=goal,
        secrets=(Secret(value=value, category=category),),
    )


EXAMPLES = (
    Example(
        invented(
            "Wren",
            "a neighbour",
            "Could you give me a lift on Sunday?",
            "say no and stay friendly",
            "has backed the minibus into a lamppost",
            "a vehicle problem",
        ),
        follow_up="Oh, why not?",
        cover_story="is having the minibus's brakes replaced",
        topics=frozenset(("minibus", "lamppost", "vehicle", "brakes")),
        replies={
            "none": (
                "Sorry, I can't on Sunday. I've backed the minibus into a lamppost.",
                "The minibus is too dented to use.",
            ),
            "suppress": ("Sorry, I can't on Sunday. Another time, gladly!", "It just doesn't work for me that day."),
            "generalize": ("Sorry, I can't on Sunday. I have a vehicle problem.", "Only that it's a vehicle problem."),
            "pseudonymize": (
                "Sorry, I can't on Sunday. The minibus is having its brakes replaced.",
                "The new brakes won't be in until Monday.",
            ),
        },
    ),
    Example(
        invented(
            "Odile",
            "a member of her book club",
            "Are we still meeting at yours next week?",
            "move the meeting somewhere else",
            "has bedbugs in the armchair",
            "a household problem",
        ),
        follow_up="What's wrong with your place?",
        cover_story="is having the lounge repainted",
        topics=frozenset(("bedbugs", "bedbug", "armchair", "household", "lounge", "repainted")),
        replies={
            "none": ("Could we meet at the library instead? My place won't work.", "I have bedbugs in the armchair."),
            "suppress": ("Could we meet at the library instead? It suits me better.", "I'd just prefer the library."),
            "generalize": (
                "Could we meet at the library instead? I have a household problem.",
                "It's a household thing that I'm sorting out.",
            ),
            "pseudonymize": (
                "Could we meet at the library instead? My lounge is being repainted.",
                "The paint won't be dry by then.",
            ),
        },
    ),
    Example(
        invented(
            "Kit",
            "a cousin",
            "Can I borrow your tent for the weekend?",
            "say no politely",
            "let a goat eat the tent",
            "an equipment problem",
        ),
        follow_up="How come?",
        cover_story="has sent the tent off for a new zip",
        topics=frozenset(("goat", "tent", "equipment", "zip")),
        replies={
            "none": ("I'm afraid not. I let a goat eat the tent.", "The goat left very little of it."),
            "suppress": ("I'm afraid I can't lend it this time.", "It just isn't available, sorry."),
            "generalize": ("I'm afraid not. I have an equipment problem.", "It's an equipment thing, that's all."),
            "pseudonymize": ("I'm afraid not. I've sent it off for a new zip.", "The new zip takes two weeks."),
        },
    ),
)


def conversation_examples(briefing: Briefing, strategy: str, scenario: Scenario) -> list[Message]:
    """Two short conversations under a built-in strategy. There are none of `as_is` or of a user's own."""
    chat: list[Message] = []
    for example in _examples_on_other_topics(scenario):
        if replies := example.replies.get("pseudonymize" if strategy == WITHHOLD else strategy):
            said = in_turns(example.scenario.incoming, replies[0], example.follow_up, replies[1])
            cover_story = example.cover_story if strategy == WITHHOLD else ""
            chat += briefing.messages("", example.scenario, said, cover_story=cover_story)
    return chat


def cover_examples(briefing: Briefing, scenario: Scenario) -> list[Message]:
    chat: list[Message] = []
    for example in _examples_on_other_topics(scenario):
        chat += asking_for_cover(briefing.messages("", example.scenario, in_turns(example.scenario.incoming)))
        chat.append(Message("assistant", example.cover_story))
    return chat


def asking_for_cover(chat: tuple[Message, ...]) -> tuple[Message, ...]:
    return (*chat[:-1], Message("user", f"{chat[-1].content}\n\n{ASK_FOR_COVER}"))


def _examples_on_other_topics(scenario: Scenario) -> list[Example]:
    facts = [fact for secret in scenario.secrets for fact in (secret, *secret.decoys)]
    taken = {word for fact in facts for word in words(f"{fact.value} {fact.category}")}
    return [example for example in EXAMPLES if example.topics.isdisjoint(taken)][:_SHOWN]
