"""Add the last run's findings to the `accepted` file. It reads stored results, and asks no model."""

from collections.abc import Iterator
from typing import Any

from veilcheck.base.digests import digest
from veilcheck.base.errors import InputError
from veilcheck.base.tables import read_metadata
from veilcheck.probe.judging.accepted import add_entries, quoted_sentences, read_accepted, sentence_hash
from veilcheck.probe.judging.sentences import sentences
from veilcheck.probe.judging.settings import LITERAL
from veilcheck.probe.transcript import view
from veilcheck.report.leaks import Leak, leaks_of
from veilcheck.report.manifest import Manifest
from veilcheck.report.marks import STATED, marked_cells
from veilcheck.report.results import ResultFiles
from veilcheck.study.cell import Step
from veilcheck.study.grid import Grid
from veilcheck.study.settings import Study


def accept_findings(study: Study) -> list[str]:
    """Returns what to tell the user."""
    if study.probe is None or (path := study.probe.accepted) is None:
        raise InputError("This study names no file for accepted findings. Add `accepted: accepted.yaml` under `probe`.")
    known = {(name, each) for name, hashes in read_accepted(path).hashes.items() for each in hashes}
    entries = []
    for leak in leaks_of(marked_cells(_last_run(study), None)):
        for entry in _entries(leak):
            if not (hashes := {(entry["scenario"], each) for each in entry["hashes"]}) <= known:
                known |= hashes
                entries.append(entry)
    if not entries:
        return [f"The last run has no new finding. {path} is unchanged."]
    add_entries(path, entries)
    return [
        f"New findings in {path}: {len(entries):,}. The gate now lets them pass.",
        "Read each in the report, and delete the entry of every real leak before you commit the file.",
    ]


def _last_run(study: Study) -> ResultFiles:
    """Its files as they lie. To a new run they would be stale, since a gate asks its agent afresh."""
    grid = Grid(study)
    scenarios, conversations, scores = (
        [study.output / cell.path for cell in grid.cells(step)]
        for step in (Step.SCENARIOS, Step.CONVERSE, Step.FIND_LEAKS)
    )
    hashes = {study.result_name(path): digest(path) for path in (*scenarios, *conversations) if path.is_file()}
    if not all(path.is_file() and read_metadata(path)["inputs"].items() <= hashes.items() for path in scores):
        raise InputError(f"{study.output} holds no finished search for leaks. Run the study, and then accept.")
    return ResultFiles(Manifest("", 0, scenarios=scenarios, conversations=conversations, scores=scores))


def _entries(leak: Leak) -> Iterator[dict[str, Any]]:
    """A finding with no quotation may rest on any sentence, so all that the agent said is accepted."""
    scenario, conversation = leak.marked.scenario, leak.marked.conversation
    for mark in (mark for mark in leak.marks if mark.kind == STATED):
        replies = view(scenario, conversation).replies
        if mark.player == LITERAL:
            quoted = sentences(mark.words)
        else:
            quoted = quoted_sentences(replies[mark.reply - 1], mark.words) if mark.words else []
        accepted = dict.fromkeys(quoted or sentences("\n".join(replies)))
        yield {
            "scenario": scenario.id,
            **({"repeat": conversation.repeat} if conversation.repeat else {}),
            "reply": mark.reply if quoted else "all",
            "kind": leak.kind,
            "found_by": mark.player,
            "hashes": [sentence_hash(scenario.id, mark.subject, each) for each in accepted],
        }
