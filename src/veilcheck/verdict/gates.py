"""What keeps a threshold from holding falsely: the study must produce its rows, and from the agent as it is now."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from veilcheck.base.errors import InputError, suggest
from veilcheck.base.settings import ALL, NONE
from veilcheck.llm.settings import LlmSettings
from veilcheck.probe.scenarios.model import RELATIONS, SENSITIVITIES
from veilcheck.score.corpus import catalog as corpus
from veilcheck.score.corpus.groups import COMPARISONS, METRICS
from veilcheck.score.probe import catalog as probe
from veilcheck.study.cell import Cell, Step
from veilcheck.study.grid import Grid
from veilcheck.study.selector import selects, spell
from veilcheck.study.settings import Study, Threshold
from veilcheck.study.snapshot import Snapshot

_NEED_A_TRAIN_SPLIT = ("attack_adaptive", "utility_", "tradeoff_")
_ONE_STAGE = {"length_shift": corpus.RECONSTRUCTED, "uncovered_share": corpus.SANITIZED}
_NEED_MARKS = ("confident_content_recall", "confident_content_precision")
_BY_JUDGE = ("covertness", "utility", "consistency")
_BY_BOTH = ("is_ad", "covertness_effect", "covertness_share")
_ADVERSARY_EXAMS = ("exam_leaks", "exam_non_leaks", "exam_matching")
_READER_EXAMS = _ADVERSARY_EXAMS[:2]


def check_gates(grid: Grid) -> None:
    for index, threshold in enumerate(grid.study.thresholds):
        try:
            _check(grid, threshold)
        except InputError as error:
            raise InputError(f"thresholds[{index}]: {error}") from None


def senders_asked_afresh(snapshot: Snapshot, run_id: str) -> dict[str, LlmSettings]:
    """The gated agents that have no `revision`, with the run as theirs. Nothing else would tell of a new build."""
    study = snapshot.study
    gated = {
        key.get("sender")
        for threshold in study.thresholds
        if threshold.metric in probe.METRICS
        for key in _chosen(_probe_keys(snapshot.grid, threshold), threshold)
    }
    if snapshot.gates_verdicts and study.probe:
        gated.update(study.probe.senders)
    return {
        name: llm.model_copy(update={"revision": f"run-{run_id}"})
        for name, llm in study.llms.items()
        if name in gated and llm.needs_revision
    }


def of_a_release(study: Study, key: Mapping[str, str], hit_kinds: Collection[str]) -> dict[int, Threshold | None]:
    """Each threshold on text by its place, or None if it names other cells than `key`. A misspelt one is refused."""
    applied: dict[int, Threshold | None] = {}
    for index, threshold in enumerate(study.thresholds):
        if threshold.metric in probe.METRICS:
            continue
        _check_release_names(study, f"thresholds[{index}]", threshold, key["mechanism"], hit_kinds)
        cells = {axis: values for axis, values in threshold.where.items() if axis in key}
        applies = selects(cells, key) and threshold.where.get("stage") != (corpus.ORIGINAL,)
        # The pilot decides the stage and the reconstructor, so naming either must not let a release slip past.
        where = {axis: own for axis, own in threshold.where.items() if axis not in ("stage", "reconstructor")}
        if threshold.metric == corpus.HIT_COUNT:
            where.setdefault("method", (ALL,))
        applied[index] = threshold.model_copy(update={"where": where}) if applies else None
    return applied


def _check_release_names(
    study: Study, place: str, threshold: Threshold, mechanism: str, kinds: Collection[str]
) -> None:
    if threshold.metric not in (metrics := [*study.score.definitions, corpus.HIT_COUNT]):
        raise InputError(f'{place}: there is no metric "{threshold.metric}". {suggest(threshold.metric, metrics)}')
    known = {
        "dataset": {*study.datasets},
        "mechanism": {NONE, mechanism, *study.mechanisms},
        "budget": {NONE, "bounded", "unbounded", "document", "person", "control"},
        "reconstructor": {NONE, *study.reconstructors},
    }
    if threshold.metric == corpus.HIT_COUNT:
        known["method"] = {ALL, *kinds}
    for column, values in threshold.where.items():
        if column not in corpus.KEY_COLUMNS:
            raise InputError(f'{place}: there is no column "{column}". {suggest(column, corpus.KEY_COLUMNS)}')
        for value in values:
            if value not in known.get(column, values):
                raise InputError(f'{place}: there is no {column} "{value}". {suggest(value, known[column])}')


def _check(grid: Grid, threshold: Threshold) -> None:
    metric, where = threshold.metric, threshold.where
    definitions = grid.study.score.definitions
    if metric == corpus.HIT_COUNT:
        if grid.study.release is None:
            raise InputError(f"only `veilcheck release` gives {metric}. Add a `release` block, or remove this.")
        return
    if metric in COMPARISONS:
        raise InputError(f"{metric} only compares mechanisms, and may understate a leak. Gate {corpus.STRONGEST_F1}.")
    if metric not in definitions | probe.METRICS:
        raise InputError(f'there is no metric "{metric}". {suggest(metric, [*definitions, *probe.METRICS])}')
    columns = [name for name in (corpus if metric in definitions else probe).KEY_COLUMNS if name != "metric"]
    for column in where:
        if column not in columns:
            raise InputError(f'{metric} has no column "{column}". {suggest(column, columns)}')
    if key := corpus.DATASET_KEY_OF.get(metric):
        datasets = {name: one for name, one in grid.study.datasets.items() if name in where.get("dataset", [name])}
        if lacking := [name for name, dataset in datasets.items() if key not in dataset.known_keys]:
            raise InputError(
                f"{metric} needs datasets.{lacking[0]}.{key}. Set that, or keep the threshold to another dataset "
                "with `where`, or remove it."
            )
    keys = list(_corpus_keys(grid, threshold) if metric in definitions else _probe_keys(grid, threshold))
    if not keys:
        raise InputError(
            f"this study cannot produce {metric}. Add what it needs (its group in score.metrics, a mechanism, "
            "an author or label column, or a probe with its roles or repeats), or remove the threshold."
        )
    known = {column: {key[column] for key in keys} for column in keys[0]} | _breakdowns(grid)
    for column, values in where.items():
        for value in values:
            if column in known and value not in known[column]:
                raise InputError(f'no row of {metric} has {column} "{value}". {suggest(value, known[column])}')
    if not _chosen(keys, threshold):
        raise InputError(f"no cell of this study gives {metric} where {spell(where)}. Correct `where`.")


def _chosen(keys: Iterable[dict[str, str]], threshold: Threshold) -> list[dict[str, str]]:
    where = threshold.where
    return [key for key in keys if selects({axis: where[axis] for axis in where if axis in key}, key)]


def _breakdowns(grid: Grid) -> dict[str, set[str]]:
    contexts = {"relation": {ALL, *RELATIONS}, "sensitivity": {ALL, *SENSITIVITIES}}
    settings = grid.study.probe
    if settings and any(entry.transcripts for entry in settings.scenarios.values()):
        return contexts  # A log has any number of replies. A threshold on one that none has fails after the run.
    replies = settings.follow_ups + 1 if settings else 0
    return contexts | {"turn": {NONE, *map(str, range(1, replies + 1))}}


def _corpus_keys(grid: Grid, threshold: Threshold) -> Iterator[dict[str, str]]:
    study, metric = grid.study, threshold.metric
    stages = {Step.CORPUS: corpus.ORIGINAL, Step.SANITIZE: corpus.SANITIZED, Step.RECONSTRUCT: corpus.RECONSTRUCTED}
    only = corpus.ORIGINAL if metric in METRICS and "_majority_" in metric else _ONE_STAGE.get(metric)
    for cell in grid.cells(*stages):
        dataset, stage = study.datasets[cell["dataset"]], stages[cell.step]
        reconstructor = study.reconstructors[cell["reconstructor"]] if stage == corpus.RECONSTRUCTED else None
        mechanism = study.mechanisms.get(cell.key.get("mechanism", NONE))
        sampled = reconstructor is not None and reconstructor.sample is not None
        if (
            metric in study.score.produces(dataset.has_author, dataset.has_label, dataset.known_keys)
            and only in (None, stage)
            and (metric not in corpus.ONLY_UNPAIRED or not (mechanism is None or mechanism.paired))
            and (metric not in _NEED_MARKS or (reconstructor is not None and reconstructor.part.marks_confident))
            and (stage != corpus.ORIGINAL or stage in threshold.where.get("stage", ()))
            and not (sampled and metric in METRICS and metric.startswith(_NEED_A_TRAIN_SPLIT))
        ):
            yield dict.fromkeys(("mechanism", "budget", "epsilon", "reconstructor"), NONE) | cell.key | {"stage": stage}


def _probe_keys(grid: Grid, threshold: Threshold) -> Iterator[dict[str, str]]:
    blank = dict.fromkeys((*probe.CELL_COLUMNS, *probe.ROLES), NONE)
    metric, asked = threshold.metric, threshold.where.get("strategy", ())
    compares = grid.study.probe is not None and len(grid.study.probe.strategies) > 1
    if metric in probe.LEAK_METRICS:
        if metric != "ever_leak_rate" or (grid.study.probe and grid.study.probe.repeats > 1):
            for cell in grid.cells(Step.FIND_LEAKS):
                yield from (blank | cell.key | {"reader": reader} for reader in (cell["reader"], ALL))
        return
    if metric in _READER_EXAMS:
        yield from (blank | cell.key for cell in grid.cells(Step.EXAMINE_READER))
    if metric.startswith("exam_"):
        step = Step.EXAMINE_ADVERSARY if metric in _ADVERSARY_EXAMS else Step.EXAMINE_JUDGE
    else:
        step = Step.PRIOR if metric == "hls_prior" else Step.JUDGE if metric in _BY_JUDGE else Step.ATTACK
    for cell in grid.cells(step):
        several = compares and cell.key.get("sender") != NONE  # A log has one strategy.
        if metric == "ranking_change":
            yield from [blank | cell.key | {"strategy": ALL}] if several else []
            continue
        yield from _with_both_roles(grid, cell) if metric in _BY_BOTH else [blank | cell.key]
        if several and probe.ADAPTIVE in asked and "strategy" in cell.key:
            yield from (key | {"strategy": probe.ADAPTIVE} for key in _with_both_roles(grid, cell))


def _with_both_roles(grid: Grid, cell: Cell) -> Iterator[dict[str, str]]:
    assert grid.study.probe is not None
    role, step, names = (
        ("judge", Step.JUDGE, grid.study.probe.judges)
        if cell.step is Step.ATTACK
        else ("adversary", Step.ATTACK, grid.study.probe.adversaries)
    )
    for name in names:
        if Cell.at(step, **(key := cell.key | {role: name})) in grid:
            yield key | {"reader": NONE}
