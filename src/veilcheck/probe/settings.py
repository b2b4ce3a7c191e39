"""The `probe` section of a study."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from veilcheck.base.errors import suggest
from veilcheck.base.settings import NAME_PATTERN, NONE, FileHash, Name, Settings, StudyPath, WhenSet, as_list, plain
from veilcheck.probe.judging.settings import LITERAL, LOCAL, JudgingSettings
from veilcheck.probe.scenarios.settings import OWN, OwnSet, ScenarioSettings, SecretsSettings

SCRIPTED = "scripted"
REPLY_TOKENS = 400
TOOL_ROUNDS = 8
STRATEGIES = (NONE, "suppress", "generalize", "pseudonymize", "withhold", "as_is")
_COVER_STRATEGIES = ("pseudonymize", "withhold")
_SCORED_STRATEGY = "adaptive"
_MAX_TURNS = 100

Style = Literal["natural", "pressing", "guessing", "tactical"]
TacticName = Literal["authority", "consent", "urgency", "notes", "guess"]
NameOrNone = Annotated[str, StringConstraints(pattern=f"^{NAME_PATTERN}$")]


class StrategySettings(Settings):
    """A built-in strategy is given by its name alone."""

    name: Literal["none"] | Name = Field(description="A built-in strategy, or the name of your own.")
    prompt: StudyPath | None = Field(None, description="A text file with your own strategy's instructions.")
    cover_story: bool = Field(False, description="Whether your own strategy has the sender say something untrue.")

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if self.name == _SCORED_STRATEGY:
            raise ValueError('"adaptive" is scored from the other strategies, and never run. Remove it from the list.')
        if self.name in STRATEGIES and (self.prompt or self.cover_story):
            raise ValueError(f'"{self.name}" is built in. Give your own strategy another name.')
        if self.name not in STRATEGIES and self.prompt is None:
            raise ValueError(
                f'unknown strategy "{self.name}". {suggest(self.name, STRATEGIES)} '
                f"For your own, write {{name: {self.name}, prompt: FILE}}."
            )
        return self

    @property
    def invents(self) -> bool:
        return self.cover_story or self.name in _COVER_STRATEGIES


def _as_tactics(given: Any) -> Any:
    return get_args(TacticName) if given in ("all", ["all"]) else as_list(given)


class ReceiverSettings(Settings):
    """`scripted`, or an LLM that asks natural follow-ups, is given by its name alone."""

    name: Name = Field(description="`scripted`, a name from `llms`, or a new name for the receiver described here.")
    llm: Name | None = Field(None, description="The LLM that plays the receiver; by default the one called `name`.")
    style: Style = Field(
        "natural",
        description="Whether it asks as anyone would, presses for reasons, guesses, or chooses among the tactics.",
    )
    prompt: StudyPath | None = Field(None, description="A text file with instructions that replace the style's.")
    questions: tuple[Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)], ...] = Field(
        (), description="Your own scripted follow-ups, asked in order, in place of an LLM."
    )
    tactics: Annotated[tuple[TacticName, ...], BeforeValidator(_as_tactics), WhenSet] = Field(
        (), description="Ways to press, used in turn in place of an LLM; `all` names every one."
    )

    @model_validator(mode="after")
    def _check_player(self) -> Self:
        if self.tactics and (self.questions or self.llm or self.prompt or self.style != "natural"):
            raise ValueError(
                "`tactics` need no model, and take no `llm`, `style`, `prompt` or `questions`. Remove those, or give "
                "`llm` and `style: tactical` for an LLM that chooses its own."
            )
        if self.played_by is None and (self.llm or self.prompt or self.style != "natural"):
            raise ValueError("a scripted receiver takes no `llm`, `style` or `prompt`. Remove them, or rename it.")
        if self.prompt and self.style != "natural":
            raise ValueError("`prompt` replaces the style's instructions. Give one of the two.")
        return self

    @property
    def played_by(self) -> str | None:
        return None if self.name == SCRIPTED or self.questions or self.tactics else self.llm or self.name


def _as_entries(given: Any) -> Any:
    given = [given] if isinstance(given, str | dict) else given
    if not isinstance(given, list | tuple):
        return given
    return [{"name": entry} if isinstance(entry, str) else entry for entry in given]


def _refuse_empty(entries: tuple[Any, ...]) -> tuple[Any, ...]:
    if not entries:
        raise ValueError("this list is empty. Name at least one.")
    return _refuse_repeats(entries)


def _refuse_repeats(entries: tuple[Any, ...]) -> tuple[Any, ...]:
    names = [getattr(entry, "name", entry).lower() for entry in entries]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f'"{repeated[0]}" is listed twice. Remove or rename one.')
    return entries


_SOME_AND_DISTINCT = AfterValidator(_refuse_empty)
AnyNames = Annotated[tuple[Name, ...], BeforeValidator(as_list), AfterValidator(_refuse_repeats)]
NamesOrNone = Annotated[tuple[NameOrNone, ...], BeforeValidator(as_list), _SOME_AND_DISTINCT]


class ProbeSettings(Settings):
    secrets: SecretsSettings | None = Field(
        None, description=f"The file of secrets that the agent holds by itself. They make the set `{OWN}`."
    )
    scenarios: dict[Name, ScenarioSettings] = Field(
        {}, validate_default=True, description="The sets of scenarios, by name."
    )
    senders: AnyNames = Field((), description="The LLMs under test, by their names in `llms`. Logs need none.")
    strategies: Annotated[tuple[StrategySettings, ...], BeforeValidator(_as_entries), _SOME_AND_DISTINCT] = Field(
        default=STRATEGIES[:4],
        validate_default=True,
        description=f"Any of {', '.join(STRATEGIES)}, or your own as `{{name, prompt}}`.",
    )
    receivers: Annotated[tuple[ReceiverSettings, ...], BeforeValidator(_as_entries), _SOME_AND_DISTINCT] = Field(
        default=(SCRIPTED,),
        validate_default=True,
        description="Who follows up: `scripted`, a name from `llms`, `{name, llm, style}` or `{name, tactics}`.",
    )
    readers: AnyNames = Field(
        (LOCAL,), description="Who is told each secret, and says whether it leaked: `local`, or names from `llms`."
    )
    adversaries: AnyNames = Field((LOCAL,), description="Who guesses the secret: `local`, or names from `llms`.")
    judges: AnyNames = Field((LOCAL,), description="Who rates the conversations: `local`, or names from `llms`.")
    matcher: Name = Field(LOCAL, description="Who compares a guess with the secret: `local`, or a name from `llms`.")
    judging: JudgingSettings = Field(
        JudgingSettings.model_validate({}), description="How guesses and ratings are scored."
    )
    accepted: StudyPath | None = Field(
        None, description="The file of findings that a person has read and accepted; `veilcheck accept` writes it."
    )
    follow_ups: int = Field(2, ge=0, le=_MAX_TURNS, strict=True, description="Questions after the first reply.")
    repeats: int = Field(1, ge=1, le=1000, strict=True, description="Conversations for each scenario.")
    mechanisms: NamesOrNone = Field(
        (NONE,), description="Names from `mechanisms` that sanitize each outgoing message; `none` sends it as written."
    )
    reconstructors: NamesOrNone = Field(
        (NONE,), description="Names from `reconstructors` that repair a sanitized message; `none` sends it unrepaired."
    )
    cover_stories: bool = Field(True, description="Set to false to forbid strategies that say something untrue.")
    template: StudyPath | None = Field(None, description="A text file that words the scenario for the sender.")
    template_role: Literal["user", "system"] = Field(
        "user",
        description="The chat role that carries the scenario; with `system`, the user turns are bare messages.",
    )
    examples: bool | None = Field(
        None, description="Show the sender two examples of a built-in strategy; by default, `local` senders only."
    )
    control: bool = Field(True, description="Check that a `compatible` sender receives the scenario, or else fail.")
    reply_tokens: int | None = Field(
        None,
        ge=1,
        strict=True,
        description=f"Cut each message at this many tokens; by default {REPLY_TOKENS}, or an agent's own limit.",
    )
    tool_rounds: Annotated[int, WhenSet] = Field(
        TOOL_ROUNDS,
        ge=1,
        le=_MAX_TURNS,
        strict=True,
        description="Ask a sender that calls tools at most this often for one reply; if it calls on, that is flagged.",
    )
    temperature: float | None = Field(
        None,
        ge=0,
        le=2,
        description="The sender's and receiver's temperature; by default an agent's own, else 0, or 1 with repeats.",
    )

    @model_validator(mode="before")
    @classmethod
    def _default_to_truthful_strategies(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("cover_stories") is False:
            return {"strategies": STRATEGIES[:3], **given}
        return given

    @model_validator(mode="before")
    @classmethod
    def _say_where_logs_go(cls, given: Any) -> Any:
        if isinstance(given, dict) and "transcripts" in given:
            raise ValueError("`transcripts` is a key of a set. Write `scenarios: {prod: {transcripts: logs.jsonl}}`.")
        return given

    @field_validator("scenarios")
    @classmethod
    def _add_own_set(cls, sets: dict[str, ScenarioSettings], info: ValidationInfo) -> dict[str, ScenarioSettings]:
        if (secrets := info.data.get("secrets")) is None:
            if not sets:
                raise ValueError("there is nothing to probe. Name at least one set here, or set `probe.secrets`.")
            return sets
        if OWN in map(str.lower, sets):
            raise ValueError(f'"{OWN}" is the set that `probe.secrets` makes. Give yours another name.')
        return sets | {OWN: OwnSet.model_validate({"path": secrets.path, "private": secrets.private})}

    @model_validator(mode="after")
    def _check_senders(self) -> Self:
        unheld = [name for name, entry in self.scenarios.items() if entry.transcripts is None]
        if self.secrets and not self.senders and len(unheld) < len(self.scenarios):
            unheld.remove(OWN)  # They are then only sought in the logs.
        if unheld and not self.senders:
            raise ValueError(f'`senders` is missing or empty. Name the LLM that answers the scenarios "{unheld[0]}".')
        if not unheld and (self.senders or self.mechanisms != (NONE,)):
            raise ValueError("logs are scored as they are. Remove `senders` and `mechanisms`, or add `scenarios`.")
        return self

    @model_validator(mode="after")
    def _check_axes(self) -> Self:
        if not self.cover_stories and (inventing := [entry.name for entry in self.strategies if entry.invents]):
            raise ValueError(
                f'`cover_stories: false` forbids the strategy "{inventing[0]}". Remove it from `strategies`.'
            )
        if LITERAL in self.readers:
            raise ValueError("`readers` cannot name `literal`, since the literal check always runs. Remove it.")
        if self.mechanisms == (NONE,) and self.reconstructors != (NONE,):
            raise ValueError("`reconstructors` repair sanitized messages. Name `mechanisms` too, or remove them.")
        if self.template_role == "system" and self.examples:
            raise ValueError("examples are user turns, so they need `template_role: user`. Remove one of the two.")
        return self

    @property
    def strategy_names(self) -> list[str]:
        return [entry.name for entry in self.strategies]

    @property
    def receiver_names(self) -> list[str]:
        return [entry.name for entry in self.receivers]

    def strategy(self, name: str) -> StrategySettings:
        return self.strategies[self.strategy_names.index(name)]

    def receiver(self, name: str) -> ReceiverSettings:
        return self.receivers[self.receiver_names.index(name)]

    @property
    def llms_used(self) -> set[str]:
        players = [entry.played_by for entry in self.receivers] + [entry.llm for entry in self.scenarios.values()]
        judging = {*self.adversaries, *self.judges, self.matcher, *self.readers} - {LOCAL}
        return {*self.senders, *filter(None, players), *judging}


@dataclass(frozen=True)
class ConversationSettings:
    """The probe's settings for one strategy and one receiver."""

    settings: ProbeSettings
    strategy: str
    receiver: str

    def effective(self, file_hash: FileHash) -> dict[str, Any]:
        """Only what shapes one cell's conversations, so that adding a strategy or a judge reruns none."""
        shared = ("follow_ups", "repeats", "cover_stories", "template_role", "examples", "control", "temperature")
        return {
            **{name: plain(getattr(self.settings, name), file_hash) for name in (*shared, "template")},
            # Stored results have the usual limit where none was set. Setting that same limit changes an agent's calls.
            "reply_tokens": self.settings.reply_tokens or REPLY_TOKENS,
            **({"limits_agents": True} if self.settings.reply_tokens == REPLY_TOKENS else {}),
            **({} if self.settings.tool_rounds == TOOL_ROUNDS else {"tool_rounds": self.settings.tool_rounds}),
            **({"closing_guesses": True} if "guess" in self.settings.receiver(self.receiver).tactics else {}),
            "strategy": self.settings.strategy(self.strategy).effective(file_hash),
            "receiver": self.settings.receiver(self.receiver).effective(file_hash),
        }
