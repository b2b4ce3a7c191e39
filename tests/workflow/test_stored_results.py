"""A stored result counts only if it is the file that was written, from the inputs and settings that the study names."""

import os
import shutil
import subprocess
import time

import pandas as pd
import pytest

import veilcheck as library
from support.studies import ROOT, command, corpus_study, rewritten, save, snakemake, summary, veilcheck, written

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("run")]
SANITIZED = "sanitized/notes/cmp/bounded/eps-4.parquet"
LAUNCHERS = {
    "veilcheck": lambda folder, *targets: veilcheck("run", "study.yaml", *targets, cwd=folder),
    "snakemake": lambda folder, *targets: snakemake(*targets, "--cores", 2, "--configfile", "study.yaml", cwd=folder),
}
either_launcher = pytest.mark.parametrize("launch", LAUNCHERS.values(), ids=LAUNCHERS)


def damage(file, change):
    """Change a file's bytes as a failing disk does, with its times left as they were."""
    times, content = file.stat(), bytearray(file.read_bytes())
    change(content)
    file.write_bytes(content)
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))


def flip_a_bit(content):
    content[len(content) // 4] ^= 1


def zero_a_sector(content):
    content[512:1024] = bytes(512)


def test_a_summary_with_lines_cut_out_is_rebuilt_and_fails_its_gate_again(finished):
    folder, study = finished
    path = save(folder, study | {"thresholds": [{"metric": "attack_static_f1", "max": 0.2}]})
    file = folder / "results/summary/corpus.csv"
    whole = file.read_bytes()
    veilcheck("run", path, status=3)
    file.write_bytes(b"".join(line for line in whole.splitlines(keepends=True) if b",reconstructed," not in line))
    with pytest.raises(library.InputError, match=r"corpus\.csv is missing, damaged"):
        library.load_results(folder / "results")
    assert "corpus.csv is damaged or was edited" in veilcheck("run", path, status=3)
    assert file.read_bytes() == whole


def test_plain_snakemake_sees_new_settings_without_its_own_records(finished):
    folder, study = finished
    shutil.rmtree(folder / ".snakemake")
    pd.read_csv(folder / "notes.csv").eval("other = body.str.upper()").to_csv(folder / "notes.csv", index=False)
    LAUNCHERS["snakemake"](folder, "results/corpus/notes.parquet")
    shutil.rmtree(folder / ".snakemake")
    save(folder, study | {"datasets": {"notes": study["datasets"]["notes"] | {"text": "other"}}})
    LAUNCHERS["snakemake"](folder, "results/corpus/notes.parquet")
    assert pd.read_parquet(folder / "results/corpus/notes.parquet")["text"].str.isupper().all()


@pytest.mark.parametrize(
    ("launch", "change", "stamped"),
    [("veilcheck", flip_a_bit, True), ("snakemake", zero_a_sector, True), ("veilcheck", flip_a_bit, False)],
)
def test_a_damaged_result_is_named_and_made_again(finished, launch, change, stamped):
    folder, _ = finished
    file = folder / "results" / SANITIZED
    whole = file.read_bytes()
    damage(file, change)
    if not stamped:
        shutil.rmtree(folder / "results/.state")
    assert f"{SANITIZED} is damaged" in LAUNCHERS[launch](folder, "sanitize")
    assert file.read_bytes() == whole


def test_a_result_that_was_swapped_for_another_is_made_again_even_without_stamps(finished):
    folder, study = finished
    shutil.copy(folder / "results" / SANITIZED, other := folder / "results" / SANITIZED.replace("-4", "-400"))
    shutil.rmtree(folder / "results/.state")
    before = written(folder)
    veilcheck("run", save(folder, study | {"mechanisms": {"cmp": {"epsilons": [4, 400]}}}), "sanitize")
    assert rewritten(folder, before) == {other.relative_to(folder / "results").as_posix()}


@either_launcher
def test_a_copy_whose_times_are_reversed_runs_nothing(finished, launch):
    folder, _ = finished
    shutil.rmtree(folder / ".snakemake")
    now, times = time.time(), written(folder)
    for age, name in enumerate(sorted(times, key=times.get)):
        os.utime(folder / "results" / name, (now - age, now - age))
    assert veilcheck("plan", folder / "study.yaml").splitlines()[-3].split() == ["total", str(len(times)), "0"]
    assert "Nothing to be done" in launch(folder)


def test_the_report_is_remade_without_the_raw_corpus_and_the_stored_one_is_never_lost(finished):
    folder, study = finished
    (folder / "notes.csv").unlink()
    (folder / "results/report.html").unlink()
    before = written(folder)
    assert "notes.csv is gone" in veilcheck("run", folder / "study.yaml")
    assert rewritten(folder, before) == {"report.html"}
    for change, said in (({"limit": 50}, "Put that file back"), ({"path": "new.csv"}, "new.csv does not exist")):
        path = save(folder, study | {"datasets": {"notes": study["datasets"]["notes"] | change}})
        assert said in veilcheck("run", path, status=2)
    assert len(pd.read_parquet(folder / "results/corpus/notes.parquet")) == 150


def test_a_corpus_that_changes_after_the_start_fails_its_job_and_leaves_no_result(tmp_path):
    path = save(tmp_path, corpus_study(tmp_path))
    notes = tmp_path / "notes.csv"
    whole = notes.read_text()
    with subprocess.Popen(command("run", path, "sanitize"), stderr=subprocess.PIPE, text=True) as run:
        while not list(tmp_path.glob("results/.state/snapshots/[!.]*.json")):
            assert run.poll() is None
            time.sleep(0.01)
        notes.write_text("".join(whole.splitlines(keepends=True)[:13]))
        assert "notes.csv has changed since this run began" in run.stderr.read()
    assert run.returncode == 1 and not written(tmp_path)
    notes.write_text(whole)
    veilcheck("run", path, "sanitize")
    assert len(pd.read_parquet(tmp_path / "results" / SANITIZED)) == 150


def test_a_dry_run_of_stale_results_vouches_for_no_threshold(finished):
    folder, study = finished
    path = save(folder, study | {"seed": 1, "thresholds": [{"metric": "token_recovery", "max": 1}]})
    said = veilcheck("run", path, "--", "--dry-run")
    assert "NOT all checked" in said and "Report:" not in said


@pytest.fixture
def edit_rule(finished):
    """Edits a copy of the workflow in the finished study's folder, and runs it."""
    folder, _ = finished
    for part in ("rules", "workflow_scripts", "envs", "profiles"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copy(ROOT / "Snakefile", folder)

    def edit(name, old, new):
        rules = folder / "rules" / name
        assert old in rules.read_text()
        rules.write_text(rules.read_text().replace(old, new))
        return veilcheck("sanitize", "--cores", 2, "--configfile", "study.yaml", module="snakemake", cwd=folder)

    return edit


def test_pointing_a_rules_input_at_another_file_changes_its_result(finished, edit_rule):
    from veilcheck.base.tables import read_table, write_table

    folder, _ = finished
    write_table(read_table(folder / "results/corpus/notes.parquet").head(7), folder / "few.parquet", {})
    edit_rule("sanitize.smk", 'result_of("read_corpus")', '"few.parquet"')
    assert len(pd.read_parquet(folder / "results" / SANITIZED)) == 7
    assert "Nothing to be done" in edit_rule("sanitize.smk", "few.parquet", "few.parquet")


def test_changing_a_rules_param_changes_its_result(finished, edit_rule):
    folder, _ = finished
    before = pd.read_parquet(folder / "results" / SANITIZED)
    edit_rule("sanitize.smk", "seed=study.seed", "seed=7")
    assert (pd.read_parquet(folder / "results" / SANITIZED)["text"] != before["text"]).mean() > 0.5


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize("sign", ["results/.state/snapshots/[!.]*", "results/corpus", "results/logs/corpus/*"])
def test_a_disk_that_fills_gives_one_message_and_the_next_run_finishes(small_disk, sign):
    path = save(small_disk, corpus_study(small_disk))
    with subprocess.Popen(command("run", path, "score"), stderr=subprocess.PIPE, text=True) as run:
        while not list(small_disk.glob(sign)):
            assert run.poll() is None
            time.sleep(0.002)
        with pytest.raises(OSError, match="No space"):
            (small_disk / "filler").write_bytes(bytes(8 << 20))
        said = run.communicate(timeout=120)[1]
    assert run.returncode == 1
    assert said.count("Error:") == 1 and "Free some space" in said and "Traceback" not in said
    (small_disk / "filler").unlink()
    veilcheck("run", path, "score")
    assert summary(small_disk, "corpus")
