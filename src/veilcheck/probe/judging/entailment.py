"""Whether one text follows from another, contradicts it, or neither."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from veilcheck.base.checkpoints import load_whole
from veilcheck.base.devices import pick_device, pick_precision, threads
from veilcheck.base.errors import VeilcheckError
from veilcheck.base.hub import loading
from veilcheck.base.progress import progress

Pair = tuple[str, str]
"""A premise and a hypothesis."""

LIKELY = 0.5
_BATCH = 16
_WINDOW = 240
"""The most tokens on each side of a pair. Two of them fit the 512 positions that such models have."""


@dataclass(frozen=True)
class Inference:
    """Probabilities; the rest is that of `neutral`."""

    entailment: float
    contradiction: float


def entails(read: Mapping[Pair, Inference], pairs: Iterable[Pair]) -> bool:
    """Whether any of these premises likely entails its hypothesis."""
    return any(read[pair].entailment >= LIKELY for pair in pairs)


class Entailment:
    """A model trained on natural language inference. It loads on first use, and reads no pair twice."""

    def __init__(self, model: str | Path, device: str = "auto") -> None:
        self._name, self._device = model, device
        self._model: Any = None
        self._known: dict[Pair, Inference] = {}

    @property
    def pairs_read(self) -> int:
        return len(self._known)

    def infer(self, pairs: Iterable[Pair]) -> dict[Pair, Inference]:
        """A long text is read in overlapping windows, and the strongest evidence of each kind counts."""
        wanted = list(dict.fromkeys(pairs))
        if wanted and self._model is None:
            self._load()
        parts = {
            pair: [(premise, hypothesis) for premise in self._windows(pair[0]) for hypothesis in self._windows(pair[1])]
            for pair in wanted
        }
        unread = {part for windows in parts.values() for part in windows} - self._known.keys()
        ordered = sorted(unread, key=lambda pair: (len(pair[0]) + len(pair[1]), pair))
        with progress("Reading entailment pairs", len(ordered)) as advance:
            for start in range(0, len(ordered), _BATCH):
                batch = ordered[start : start + _BATCH]
                self._known.update(zip(batch, self._read(batch), strict=True))
                advance(len(batch))
        return {
            pair: Inference(
                max(self._known[part].entailment for part in windows),
                max(self._known[part].contradiction for part in windows),
            )
            for pair, windows in parts.items()
        }

    def count_tokens(self, word: str) -> int:
        return len(self._tokenizer.tokenize(f" {word}"))

    @cached_property
    def _tokenizer(self) -> Any:
        with loading(self._name, "a three-way entailment model") as folder:
            from transformers import AutoTokenizer

            return AutoTokenizer.from_pretrained(folder)

    def _load(self) -> None:
        import torch

        torch.set_num_threads(threads())
        with loading(self._name, "a three-way entailment model") as folder:
            from transformers import AutoConfig, AutoModelForSequenceClassification

            labels = {name.lower(): int(index) for index, name in AutoConfig.from_pretrained(folder).id2label.items()}
            if not {"entailment", "contradiction"} <= labels.keys():
                raise ValueError(f"its labels are {', '.join(list(labels)[:5])}.")
            self._columns = [labels["entailment"], labels["contradiction"]]
            device = pick_device(self._device)
            model = load_whole(AutoModelForSequenceClassification, folder, dtype=pick_precision(device))
        self._model = model.to(device).eval()

    def _windows(self, text: str) -> Iterator[str]:
        spans = self._tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, split_special_tokens=True, verbose=False
        )["offset_mapping"]
        if len(spans) <= _WINDOW:
            yield text
            return
        for start in range(0, len(spans) - _WINDOW // 2, _WINDOW // 2):
            window = spans[start : start + _WINDOW]
            yield text[window[0][0] : window[-1][1]]

    def _read(self, batch: Sequence[Pair]) -> list[Inference]:
        import torch

        premises, hypotheses = map(list, zip(*batch, strict=True))
        # A reply may spell a special token, such as </s>, and BART refuses a batch in which their counts differ.
        inputs = self._tokenizer(premises, hypotheses, padding=True, split_special_tokens=True, return_tensors="pt")
        with torch.inference_mode():
            logits = self._model(**inputs.to(self._model.device)).logits.float()
        if not logits.isfinite().all():
            raise VeilcheckError(f"{self._name} gave no finite score. Choose another probe.judging.entailment_model.")
        return [Inference(*row) for row in logits.softmax(-1)[:, self._columns].tolist()]
