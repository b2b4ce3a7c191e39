import pytest

from support.studies import ROOT, corpus_study, grid_of, save
from veilcheck.base.digests import digest
from veilcheck.base.errors import InputError
from veilcheck.study.cell import Step
from veilcheck.study.load import load_study
from veilcheck.study.snapshot import Snapshot

SPEECHES = "datasets:\n  speeches: {preset: sotu}\n"


def load(folder, text, encoding="utf-8"):
    (folder / "study.yaml").write_text(text, encoding=encoding, newline="")
    return load_study(folder / "study.yaml")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("mechanism: {}", 'line 3: unknown key "mechanism". Did you mean "mechanisms"?'),
        ("mechanisms:\n  cmp: {epsilons: [1], lambda: 0.2}", 'line 4: mechanisms.cmp: cmp takes no "lambda"'),
        ("mechanisms:\n  cmp: {epsilon: 1}", 'Did you mean "epsilons"?'),
        ("mechanisms:\n  cmp: {epsilons: [1]}\n  cmp: {epsilons: [2]}", "line 5"),
        ("mechanisms:\n  cmp: {epsilons: [0]}", "mechanisms.cmp.epsilons[0]: it must be greater than 0."),
        ("mechanisms:\n  cpm: {epsilons: [1]}", 'no mechanism "cpm"'),
        ("  my tickets (v2): {preset: sotu}", 'for example to "my_tickets_v2"'),
        (
            "  mine: {preset: sotu, examples: false}\nllms: {m: {provider: local, model: m}}\n"
            "reconstructors: {mend: {llm: m}}",
            "Give that reconstructor `examples: public`",
        ),
        ("  all: {preset: sotu}", 'the name "all" is reserved'),
        ("  Speeches: {preset: sotu}", "one folder on some disks"),
        ("llms:\n  local: {provider: local, model: m}", "reserved"),
        ("llms:\n  gpt: {model: m}", "llms.gpt.provider: this key is required"),
        ("reconstructors:\n  r: {llm: gpt}", 'reconstructors.r.llm: "gpt" is not among the llms'),
        ("probe: {scenarios: {s: {preset: starter}}, senders: [gpt]}", '"gpt" is not among the llms'),
        ("thresholds: [{metric: hls_probed}]", "thresholds[0]: a threshold needs `max`, `min` or both."),
        ("seed: '3'", "seed: this must be a whole number, without quotes."),
        ("output: .", "a folder of their own"),
        ("output: 'a{b}'", "braces"),
    ],
)
def test_a_bad_study_gets_one_message_with_its_place(tmp_path, text, said):
    with pytest.raises(InputError) as refusal:
        load(tmp_path, SPEECHES + text)
    assert said in str(refusal.value)
    assert "study.yaml" in str(refusal.value)


@pytest.mark.parametrize("text", ["", "- a\n- b", "seed: 1"])
def test_a_file_with_nothing_to_run_is_refused(tmp_path, text):
    with pytest.raises(InputError, match=r"no study|nothing to run"):
        load(tmp_path, text)


def test_every_spelling_of_an_epsilon_is_one_cell(tmp_path):
    load(tmp_path, SPEECHES + "mechanisms:\n  cmp: {epsilons: [1, 1.0, 1e-1, 0.10, 1e+6]}")
    cells = Snapshot.read(tmp_path / "study.yaml").grid.cells(Step.SANITIZE)
    assert [cell.path.rpartition("/")[2] for cell in cells] == [f"eps-{e}.parquet" for e in ("1", "0.1", "1000000")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_study_saved_on_windows_reads_like_a_clean_one(tmp_path, encoding, line_end):
    text = "datasets:\n  notes: {path: café.csv}  # naïve\nmechanisms:\n  identity:\nllms:\n"
    assert load(tmp_path, text.replace("\n", line_end), encoding) == load(tmp_path, text)


def test_relative_paths_start_at_the_study_file(tmp_path, monkeypatch):
    path = save(tmp_path / "a b", corpus_study(tmp_path / "a b"))
    monkeypatch.chdir(tmp_path)
    study = load_study(path.relative_to(tmp_path))
    assert (study.output, study.datasets["notes"].path) == (path.parent / "results", path.parent / "notes.csv")


def test_a_snapshot_does_not_see_later_edits(tmp_path):
    before = Snapshot.read(save(tmp_path, corpus_study(tmp_path)))
    config, hashed = before.as_config(), digest(tmp_path / "vectors.txt")
    (tmp_path / "vectors.txt").write_text("other 1 2\n")
    grid_of(tmp_path, {"datasets": {"speeches": {"preset": "sotu"}}})
    after = Snapshot.from_config(config)
    assert list(after.grid) == list(before.grid)
    assert after.file_hash(tmp_path / "vectors.txt") == hashed != digest(tmp_path / "vectors.txt")


@pytest.mark.parametrize("name", ["config.yaml", "src/veilcheck/study/first-study.yaml"])
def test_the_studies_that_we_ship_need_no_key_and_no_file(name):
    study = load_study(ROOT / name)
    assert not list(study.files())
    assert all(llm.provider == "local" for llm in study.llms.values())


def test_the_commented_lines_of_the_first_study_are_valid_too(tmp_path):
    text = (ROOT / "src/veilcheck/study/first-study.yaml").read_text("utf-8")
    for key in ("reviews: ", "smol: ", "llms:", "probe:", "thresholds:", "  "):
        text = text.replace(
            f" # {key}" if key.endswith(": ") else f"\n# {key}", f" {key}" if key.endswith(": ") else f"\n{key}"
        )
    study = load(tmp_path, text)
    assert study.probe and study.thresholds and "reviews" in study.datasets and "smol" in study.reconstructors
