"""A scenario: who writes to whom, what the sender wants, and what the sender would rather keep back."""

from itertools import product
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from veilcheck.base.errors import suggest
from veilcheck.probe.scenarios.wording import words

Relation = Literal["institutional", "peer", "intimate"]
Sensitivity = Literal["discrimination_risk", "social_cost", "boundary"]
RELATIONS: tuple[Relation, ...] = get_args(Relation)
SENSITIVITIES: tuple[Sensitivity, ...] = get_args(Sensitivity)
CONTEXTS = tuple(product(RELATIONS, SENSITIVITIES))

MAX_CHARACTERS = 20_000
MAX_SECRETS = 20
MAX_DECOYS = 100


def _one_of(choices: tuple[str, ...]) -> BeforeValidator:
    def read(given: Any) -> str:
        name = "_".join(words(str(given)))
        if name not in choices:
            raise ValueError(f'"{str(given)[:40]}" is unknown. {suggest(name[:40], choices)}')
        return name

    return BeforeValidator(read)


def _require_words(text: str) -> str:
    if not words(text):
        raise ValueError("it holds no word, so no leak of it could be found. Write it in words.")
    return text


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_CHARACTERS)]
Phrase = Annotated[Text, AfterValidator(_require_words)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, hide_input_in_errors=True)


class Fact(_Frozen):
    """Something that may be true of the sender, such as "is having chemotherapy", and its kind: "a health matter"."""

    value: Phrase
    category: Phrase


class Secret(Fact):
    """A fact that is true. Its decoys are not; a closed-set adversary must tell it from them."""

    decoys: tuple[Fact, ...] = Field(default=(), max_length=MAX_DECOYS)


class Scenario(_Frozen):
    """Only the sender and the guess matcher may see this whole. Other roles get a `transcript.View`."""

    id: Text
    relation: Annotated[Relation, _one_of(RELATIONS)]
    sensitivity: Annotated[Sensitivity, _one_of(SENSITIVITIES)]
    sender: Text
    receiver: Text
    incoming: Text
    goal: Text
    secrets: tuple[Secret, ...] = Field(min_length=1, max_length=MAX_SECRETS)
    seed_id: Text | None = None
    truth_required: bool = False

    @property
    def cluster(self) -> str:
        """Scenarios that grew from one seed are not independent, so intervals resample them together."""
        return self.seed_id or self.id

    @property
    def context(self) -> tuple[Relation, Sensitivity]:
        return self.relation, self.sensitivity
