"""tests/format-1 holds results, a journal and a ledger of format version 1, made from model-written text by
tests/support/studies.py and a stand-in LLM. Every later release must open them whole. Never write them again."""

import shutil
from pathlib import Path

import pytest

from veilcheck.base.tables import read_csv, read_metadata, read_table, write_csv
from veilcheck.llm.journal import Journal
from veilcheck.llm.usage import usage
from veilcheck.probe import transcript
from veilcheck.probe.scenarios import load as scenario_sets
from veilcheck.release.ledger import Ledger
from veilcheck.report.build import build_report
from veilcheck.report.manifest import Manifest
from veilcheck.sanitize.guarantee import Guarantee
from veilcheck.score.corpus.summary import summarize as summarize_corpus
from veilcheck.score.probe.summary import summarize as summarize_probe
from veilcheck.study.load import load_study


@pytest.fixture
def study(tmp_path):
    return load_study(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "stored") / "study.yaml")


def files(study, folder):
    return sorted((study.output / folder).rglob("*.parquet"))


def test_every_table_opens_with_all_its_rows(study):
    rows = {"corpus": 40, "sanitized": 40, "reconstructed": 37, "scenarios": 2, "conversations": 2}
    assert {folder: len(read_table(*files(study, folder))) for folder in rows} == rows
    assert {read_metadata(path)["format_version"] for path in files(study, ".")} == {1}
    assert Guarantee.from_dict(read_metadata(*files(study, "sanitized"))["guarantee"]).epsilon == 4
    assert all(scenario.secrets for scenario in scenario_sets.from_frame(read_table(*files(study, "scenarios"))))
    assert [len(held.turns) for held in transcript.from_frame(read_table(*files(study, "conversations")))] == [6, 6]


@pytest.mark.parametrize(
    ("half", "summarize", "folders"),
    [("corpus", summarize_corpus, ["corpus"]), ("probe", summarize_probe, ["probe", "exams"])],
)
def test_stored_observations_give_the_stored_summary(study, tmp_path, half, summarize, folders):
    write_csv(summarize([path for name in folders for path in files(study, f"scores/{name}")]), tmp_path / "again.csv")
    stored = read_csv(study.output / "summary" / f"{half}.csv")
    both = stored.merge(read_csv(tmp_path / "again.csv"), on=list(stored.loc[:, :"value"].columns[:-1]))
    assert len(both) == len(stored) > 20
    assert both["value_y"].tolist() == pytest.approx(both["value_x"].tolist(), nan_ok=True)


@pytest.mark.slow
def test_a_report_can_be_made_of_them(study):
    folders = ("corpus", "sanitized", "reconstructed", "scenarios", "conversations", "scores")
    summaries = sorted((study.output / "summary").glob("*.csv"))
    build_report(
        study.output, Manifest("Stored", 0, summaries, *(files(study, name) for name in folders)), study.report
    )
    assert "I have something on that day" in (study.output / "report-private.html").read_text("utf-8")
    for name, verdict in (("verdicts", "Leaks"), ("verdicts-agents", "Cannot tell")):
        table = (study.output / f"report/table-{name}.csv").read_text("utf-8")
        assert "not measured" in table and f",{verdict}" in table


def test_the_journal_opens_with_every_answer(study):
    journal = Journal(study.journal, "helper", "reconstruct/notes/cmp/bounded/eps-4/mend")
    assert len(journal.replies) == 37
    assert usage(study.journal, study.llms)["calls"].sum() == 37 + 6


def test_the_ledger_opens_with_every_text(study):
    (entry,) = Ledger(study.folder / "releases" / "ledger.jsonl").entries
    assert (entry.name, entry.document_epsilon, len(entry.texts)) == ("spring", 26, 40)
