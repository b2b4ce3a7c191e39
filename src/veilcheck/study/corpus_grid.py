"""The jobs of the corpus half: dataset × mechanism × budget × ε × reconstructor."""

from collections.abc import Callable, Iterator

from veilcheck.study.cell import Cell, Step
from veilcheck.study.job import Job
from veilcheck.study.protections import FileHash, can_reconstruct, protections
from veilcheck.study.settings import Study


def corpus_jobs(study: Study, file_hash: FileHash, wanted: Callable[[Cell], bool]) -> Iterator[Job]:
    """Each job comes after the jobs that it reads."""
    variants = [variant for name in study.mechanisms for variant in protections(study, name, file_hash)]
    attacks = {name: {"reconstructor": entry.effective(file_hash)} for name, entry in study.reconstructors.items()}
    for name, dataset in study.datasets.items():
        corpus = Cell.at(Step.CORPUS, dataset=name)
        if not wanted(corpus):
            continue
        yield Job(corpus, settings={"dataset": dataset.effective(file_hash)})
        groups = {
            group: {"score": entry.effective(file_hash), "seed": study.seed}
            for group, entry in study.score.groups.items()
            if entry.metrics(dataset.has_author, dataset.has_label)
        }
        for group, settings in groups.items():
            yield Job(Cell.at(Step.SCORE_ORIGINAL, dataset=name, group=group), (corpus,), settings)
        for axes, settings in variants:
            sanitized = Cell.at(Step.SANITIZE, dataset=name, **axes)
            if not wanted(sanitized):
                continue
            yield Job(sanitized, (corpus,), settings)
            stages = [corpus, sanitized]
            for reconstructor, entry in study.reconstructors.items():
                cell = Cell.at(Step.RECONSTRUCT, **sanitized.key, reconstructor=reconstructor)
                if can_reconstruct(study, reconstructor, axes["mechanism"]) and wanted(cell):
                    llms = {"reconstruct": entry.llm} if entry.llm else {}
                    yield Job(cell, (corpus, sanitized), attacks[reconstructor], llms)
                    stages.append(cell)
            for group, scoring in groups.items():
                # The original's job fills the cache that every cell then reads.
                original = Cell.at(Step.SCORE_ORIGINAL, dataset=name, group=group)
                yield Job(Cell.at(Step.SCORE_CELL, **sanitized.key, group=group), (*stages, original), scoring)
