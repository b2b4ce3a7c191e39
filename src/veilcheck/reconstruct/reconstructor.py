"""What a reconstructor is: the class to subclass for an attack of your own."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from veilcheck.base.part_settings import EntryPart
from veilcheck.base.rewriter import Outcome, Status, Texts


@dataclass(frozen=True)
class TrainingData:
    """What `fit` is given."""

    public: bool = False
    """Public text, even where there is a corpus to learn from."""
    public_passages: int = 200
    few_shot: bool = False
    """The corpus's held-out examples, in place of its train documents."""
    paired: bool = True
    """False where only the originals are read, so that nothing is sanitized for it."""


class Learner(EntryPart):
    """What veilcheck asks of a reconstructor's class. Only the built-in ones need to change it."""

    _entry_keys: ClassVar[tuple[str, ...]] = ("llm", "sample")
    title: ClassVar[str] = "a decoder of the publisher's own"
    """What a data card calls it, unless it asks an LLM."""
    needs_word_mechanism: ClassVar[bool] = False
    marks_confident: ClassVar[bool] = False
    """Whether its outcomes mark the tokens that it is sure of."""
    fit_forgets: ClassVar[bool] = False
    """Whether `fit` replaces all that was learnt. Otherwise each fold gets a new instance."""
    faults: ClassVar[Mapping[Status, str]] = {
        Status.REFUSED: "were declined",
        Status.UNSCORED: "were given up by the reconstructor, or were a remark or an error message",
    }
    """What to tell the user of rows with these statuses."""

    @classmethod
    def training_data(cls, settings: Mapping[str, Any]) -> TrainingData | None:
        """None if it learns nothing."""
        return None if getattr(cls, "fit", None) is Reconstructor.fit else TrainingData()


class Reconstructor(Learner):
    """Guesses the originals of sanitized texts."""

    def fit(self, originals: Texts, sanitized: list[str]) -> None:
        """Learn from pairs of texts. None of them is a document that this instance will attack, or a copy of one."""

    @abstractmethod
    def reconstruct(self, texts: Texts) -> Sequence[str | Outcome | None]:
        """One text for each, or None where it failed."""
