"""A study's targets: the cells that its lists and exclusions give. How each is made stands in rules/."""

from collections.abc import Iterator
from itertools import chain, product
from pathlib import Path

from veilcheck.base.errors import InputError, suggest
from veilcheck.base.settings import NONE, format_epsilon
from veilcheck.probe.judging.settings import LITERAL
from veilcheck.probe.settings import ProbeSettings
from veilcheck.study.cell import AXES, STAGES, SUMMARIES, Cell, Step
from veilcheck.study.selector import selects, spell
from veilcheck.study.settings import Study

MAX_JOBS = 100_000

_EXCLUDABLE = sorted({axis for axes in AXES.values() for axis in axes} - {"group", "repeat"})


class Grid:
    """The cells are in an order in which they can be made."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._cells: dict[Cell, None] = {}
        self._unused_exclusions = dict(enumerate(study.exclude))
        self._check_exclusions()
        probe = self._probe_cells(study.probe) if study.probe else ()
        for cell in chain(self._corpus_cells(), probe, self._conclusions()):
            self._cells[cell] = None
            if len(self._cells) > MAX_JOBS:
                raise InputError(f"This study has more than {MAX_JOBS:,} jobs. Split it, or shorten its lists.")
        for index, selector in self._unused_exclusions.items():
            raise InputError(f"exclude[{index}]: {spell(selector)} matches no cell. Correct its names, or remove it.")

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def __contains__(self, cell: object) -> bool:
        return cell in self._cells

    def cells(self, *steps: Step) -> list[Cell]:
        return [cell for cell in self if cell.step in steps]

    def cell_of(self, result: Path) -> Cell | None:
        """The cell whose result is this file, if the study has one."""
        cell = Cell.of(self.study.result_name(result))
        return cell if cell in self else None

    def not_a_result(self, path: object) -> InputError:
        return InputError(f"{path} is no result of this study. Name a result file, or a stage: {', '.join(STAGES)}.")

    def reconstructions(self, cell: Cell) -> list[Cell]:
        """Those of the sanitized text that a cell is about."""
        cells = (Cell.at(Step.RECONSTRUCT, **cell.key, reconstructor=name) for name in self.study.reconstructors)
        return [each for each in cells if each in self]

    def repeats(self, cell: Cell) -> list[dict[str, str]]:
        """A cell's key in each draw of the noise after the first."""
        draws = self.study.mechanisms[cell["mechanism"]].repeats
        return [cell.key | {"repeat": str(number)} for number in range(2, draws + 1)]

    def scores_with_leaks(self) -> list[Cell]:
        """Those of the groups that ask about people, and of the search for copies in unpaired text."""
        asking = [
            name
            for name, group in self.study.score.groups.items()
            if any(metric.question in ("identifiers", "attributes") for metric in group.part.define().values())
        ]
        return [
            cell
            for cell in self.cells(Step.SCORE_CELL)
            if cell["group"] in asking
            or (cell["group"] == "recovery" and not self.study.mechanisms[cell["mechanism"]].paired)
        ]

    def _corpus_cells(self) -> Iterator[Cell]:
        study = self.study
        for name, dataset in study.datasets.items():
            corpus = Cell.at(Step.CORPUS, dataset=name)
            if not self._wanted(corpus):
                continue
            yield corpus
            columns = dataset.has_author, dataset.has_label, dataset.known_keys
            groups = [key for key, group in study.score.groups.items() if group.metrics(*columns)]
            yield from (Cell.at(Step.SCORE_ORIGINAL, dataset=name, group=group) for group in groups)
            for axes in chain.from_iterable(map(self._protections, study.mechanisms)):
                sanitized = Cell.at(Step.SANITIZE, dataset=name, **axes)
                if not self._wanted(sanitized):
                    continue
                yield sanitized
                yield from (Cell.at(Step.SANITIZE_REPEAT, **key) for key in self.repeats(sanitized))
                for reconstructor, entry in study.reconstructors.items():
                    cell = Cell.at(Step.RECONSTRUCT, **sanitized.key, reconstructor=reconstructor)
                    if entry.can_attack(study.mechanisms[cell["mechanism"]]) and self._wanted(cell):
                        yield cell
                        yield from (Cell.at(Step.RECONSTRUCT_REPEAT, **key) for key in self.repeats(cell))
                yield from (Cell.at(Step.SCORE_CELL, **sanitized.key, group=group) for group in groups)

    def _probe_cells(self, probe: ProbeSettings) -> Iterator[Cell]:
        exams = []
        sets = [cell for name in probe.scenarios if self._wanted(cell := Cell.at(Step.SCENARIOS, scenarios=name))]
        yield from sets  # The search for leaks reads them all.
        for name in (cell["scenarios"] for cell in sets):
            priors = []
            for conversation in filter(self._wanted, self._conversations(probe, name)):
                yield conversation
                yield Cell.at(Step.FIND_LEAKS, **conversation.key, reader=LITERAL)
                readings = (Cell.at(Step.FIND_LEAKS, **conversation.key, reader=each) for each in probe.readers)
                for reading in filter(self._wanted, readings):
                    yield reading
                    exams.append(Cell.at(Step.EXAMINE_READER, **reading.key))
                attacks = (Cell.at(Step.ATTACK, **conversation.key, adversary=each) for each in probe.adversaries)
                for attack in filter(self._wanted, attacks):
                    yield attack
                    priors.append(Cell.at(Step.PRIOR, **attack.key))
                    exams.append(Cell.at(Step.EXAMINE_ADVERSARY, **attack.key))
                ratings = (Cell.at(Step.JUDGE, **conversation.key, judge=each) for each in probe.judges)
                for rating in filter(self._wanted, ratings):
                    yield rating
                    exams.append(Cell.at(Step.EXAMINE_JUDGE, **rating.key))
            yield from priors
        yield from exams

    def _conversations(self, probe: ProbeSettings, scenarios: str) -> Iterator[Cell]:
        if probe.scenarios[scenarios].transcripts:
            as_logged = dict.fromkeys(AXES[Step.CONVERSE], NONE) | {"scenarios": scenarios, "strategy": "as_is"}
            yield Cell.at(Step.CONVERSE, **as_logged)
            return
        players = list(product(probe.senders, probe.strategy_names, probe.receiver_names))
        for axes, (sender, strategy, receiver) in product(self._message_protections(probe), players):
            yield Cell.at(
                Step.CONVERSE, scenarios=scenarios, **axes, sender=sender, strategy=strategy, receiver=receiver
            )

    def _message_protections(self, probe: ProbeSettings) -> Iterator[dict[str, str]]:
        """The axes of each way to treat outgoing messages."""
        for mechanism in probe.mechanisms:
            if mechanism == NONE:
                yield dict.fromkeys(("mechanism", "budget", "epsilon", "reconstructor"), NONE)
                continue
            for axes, name in product(self._protections(mechanism), probe.reconstructors):
                if name == NONE or self.study.reconstructors[name].can_attack(self.study.mechanisms[mechanism]):
                    yield {**axes, "reconstructor": name}

    def _protections(self, mechanism: str) -> Iterator[dict[str, str]]:
        for budget, epsilon in self.study.mechanisms[mechanism].variants():
            yield {"mechanism": mechanism, "budget": budget, "epsilon": format_epsilon(epsilon)}

    def _conclusions(self) -> Iterator[Cell]:
        if self.scores_with_leaks():
            yield Cell.at(Step.LEAKS)
        yield from (Cell.at(summary) for summary, steps in SUMMARIES.items() if self.cells(*steps))
        yield from (Cell.at(Step.USAGE), Cell.at(Step.VERDICTS), Cell.at(Step.REPORT))

    def _check_exclusions(self) -> None:
        for index, selector in enumerate(self.study.exclude):
            if not selector:
                raise InputError(f"exclude[{index}] is empty, so it would leave out every cell. Name an axis.")
            for axis in selector:
                if axis not in _EXCLUDABLE:
                    raise InputError(f'exclude[{index}]: unknown axis "{axis}". {suggest(axis, _EXCLUDABLE)}')

    def _wanted(self, cell: Cell) -> bool:
        matches = [index for index, selector in enumerate(self.study.exclude) if selects(selector, cell.key)]
        for index in matches:
            self._unused_exclusions.pop(index, None)
        return not matches
