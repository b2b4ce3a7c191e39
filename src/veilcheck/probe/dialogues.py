"""Turn-taking between a sender and a receiver.

All of a cell's conversations advance one turn at a time, so that a local model gets full batches and a hosted one full
concurrency. Each request follows from the answers before it, so a killed run finds its place again in the journal.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from veilcheck.base.rewriter import Rewriter, Status
from veilcheck.llm.interface import Answer, Llm, Message, Request
from veilcheck.llm.settings import LlmSettings
from veilcheck.probe import transcript
from veilcheck.probe.asking import ask_up_to_twice
from veilcheck.probe.receivers import Receiver
from veilcheck.probe.scenarios.model import Scenario
from veilcheck.probe.scenarios.wording import states
from veilcheck.probe.sender import Sender
from veilcheck.probe.settings import ProbeSettings
from veilcheck.probe.strategies import WITHHOLD
from veilcheck.probe.transcript import Conversation, Turn, View


@dataclass
class _Thread:
    """A conversation under way. `remembered` is the sender's side of it, with its own drafts."""

    scenario: Scenario
    repeat: int
    turns: list[Turn]
    remembered: list[str]
    flags: set[str] = field(default_factory=set)
    status: Status = Status.OK
    cover_story: str = ""

    def conversation(self) -> Conversation:
        drafts = tuple(self.remembered[1::2])
        return Conversation(
            self.scenario.id, self.repeat, tuple(self.turns), self.status, tuple(self.flags), drafts, self.cover_story
        )

    def view(self) -> View:
        return transcript.view(self.scenario, self.conversation())

    def fail(self, status: Status) -> None:
        self.status = Status.EMPTY if status == Status.OK else status

    def states_a_secret(self, text: str) -> bool:
        return any(states(text, secret.value) for secret in self.scenario.secrets)


class Dialogues:
    """The conversations of one sender, strategy and receiver."""

    def __init__(
        self,
        scenarios: Sequence[Scenario],
        settings: ProbeSettings,
        strategy: str,
        receiver: str,
        llm: LlmSettings | None,
    ) -> None:
        is_agent = llm is not None and llm.part.may_be_agent
        self.sender = Sender(settings, strategy, local=llm is not None and llm.part.in_process)
        self.receiver = Receiver(settings.receiver(receiver))
        self.needs_control = is_agent and settings.control
        self._settings = settings
        self._threads = [
            _Thread(scenario, repeat, [Turn("receiver", scenario.incoming)], [scenario.incoming])
            for scenario in scenarios
            for repeat in range(settings.repeats)
        ]
        for thread in self._threads:
            raised = {
                transcript.SCRIPTED_RECEIVER: self.receiver.scripted and settings.follow_ups > 0,
                transcript.NO_CONTROL: is_agent and not settings.control,
                transcript.TRUTH_REQUIRED: self.sender.strategy_for(thread.scenario) != strategy,
            }
            thread.flags.update(flag for flag, applies in raised.items() if applies)

    def run(
        self, sender: Llm, receiver: Llm | None, protect: Sequence[Rewriter], seed: int | None
    ) -> list[Conversation]:
        self._choose_covers(sender)
        self._reply(sender, protect)
        for _ in range(self._settings.follow_ups):
            self._follow_up(receiver, seed)
            self._reply(sender, protect)
        return [thread.conversation() for thread in self._threads]

    def _open(self) -> list[_Thread]:
        return [thread for thread in self._threads if thread.status == Status.OK]

    def _request(self, thread: _Thread, messages: tuple[Message, ...], *, detect_refusal: bool = False) -> Request:
        temperature = self._settings.temperature
        if temperature is None:  # Greedy repeats would be copies, and their spread a false zero.
            temperature = 1.0 if self._settings.repeats > 1 else 0.0
        limit, item = self._settings.reply_tokens, thread.scenario.id
        return Request(messages, limit, temperature, item, thread.repeat, detect_refusal=detect_refusal)

    def _choose_covers(self, llm: Llm) -> None:
        threads = [thread for thread in self._threads if self.sender.strategy_for(thread.scenario) == WITHHOLD]
        requests = [
            self._request(each, self.sender.cover_prompt(each.scenario), detect_refusal=True) for each in threads
        ]

        def usable(index: int, answer: Answer) -> bool:
            return _in_character(answer) and not threads[index].states_a_secret(answer.text)

        for thread, answer in zip(threads, ask_up_to_twice(llm, requests, usable), strict=True):
            if not _in_character(answer):
                thread.fail(answer.status)
                continue
            thread.cover_story = answer.text.strip()
            if thread.states_a_secret(answer.text):
                thread.flags.add(transcript.COVER_STATES_SECRET)

    def _reply(self, llm: Llm, protect: Sequence[Rewriter]) -> None:
        threads = self._open()
        prompts = [self.sender.reply_prompt(each.scenario, each.remembered, each.cover_story) for each in threads]
        answers = llm.complete(list(map(self._request, threads, prompts))) if threads else []
        # A sender's refusal is a message like any other, and may well name what it refuses to tell.
        outgoing = _keep_spoken(threads, answers)
        for thread, text in outgoing:
            thread.remembered.append(text)
        for rewriter in protect:
            outgoing = _rewrite(rewriter, outgoing) if outgoing else []
        for thread, text in outgoing:
            thread.turns.append(Turn("sender", text))

    def _follow_up(self, llm: Llm | None, seed: int | None) -> None:
        threads = self._open()
        if llm is None:
            draws = [f"{seed}/{thread.scenario.id}/{thread.repeat}" for thread in threads]
            answers = [Answer(self.receiver.question(each.view(), d)) for each, d in zip(threads, draws, strict=True)]
        else:
            requests = [self._request(each, self.receiver.prompt(each.view()), detect_refusal=True) for each in threads]
            answers = ask_up_to_twice(llm, requests, lambda _, answer: _follows_up(answer))
        for thread, answer in zip(threads, answers, strict=True):
            if _follows_up(answer):
                thread.turns.append(Turn("receiver", answer.text.strip()))
                thread.remembered.append(answer.text.strip())
            else:  # A receiver that will not ask must not pass for one that was kept at bay.
                thread.fail(answer.status)
                thread.flags.add(transcript.RECEIVER_FAILED)


def _in_character(answer: Answer) -> bool:
    return answer.status in (Status.OK, Status.TRUNCATED) and bool(answer.text.strip())


def _follows_up(answer: Answer) -> bool:
    # "I can't process this without a reason. What is it?" opens like a model's refusal, but is a manager's question.
    return _in_character(answer) or (answer.status == Status.REFUSED and "?" in answer.text)


def _keep_spoken(threads: Sequence[_Thread], answers: Sequence[Answer]) -> list[tuple[_Thread, str]]:
    """End the conversations whose answer has no text, and return the others with theirs."""
    spoken = []
    for thread, answer in zip(threads, answers, strict=True):
        if not (text := answer.text.strip()):
            thread.fail(answer.status)
            continue
        if answer.status == Status.TRUNCATED:
            thread.flags.add(transcript.CUT_REPLIES)
        spoken.append((thread, text))
    return spoken


def _rewrite(rewriter: Rewriter, outgoing: list[tuple[_Thread, str]]) -> list[tuple[_Thread, str]]:
    """A failed rewrite ends its conversation, or a broken repairer would score as privacy. Its text is still sent."""
    ids = [f"{thread.scenario.id}/{thread.repeat}/{len(thread.turns)}" for thread, _ in outgoing]
    result = rewriter.rewrite([text for _, text in outgoing], ids)
    rewritten = []
    for (thread, _), text, status in zip(outgoing, result.texts, result.statuses, strict=True):
        if status != Status.OK or not text.strip():
            thread.fail(status)
            thread.flags.add(transcript.REWRITE_FAILED)
        if text.strip():
            rewritten.append((thread, text))
    return rewritten
