import pytest

from support.studies import corpus_study, save, veilcheck
from veilcheck.study.load import load_study


def test_init_writes_a_study_and_never_overwrites_one(tmp_path):
    study = tmp_path / "new folder" / "study.yaml"
    assert f"veilcheck run '{study}'" in veilcheck("init", study.parent)
    assert load_study(study).mechanisms
    study.write_text("mine")
    assert "was left as it is" in veilcheck("init", study.parent, status=2)
    assert study.read_text() == "mine"


@pytest.mark.slow
def test_a_key_is_asked_for_before_any_job_and_only_if_its_llm_is_in_use(tmp_path):
    llms = {"used": {"provider": "together", "model": "m"}, "idle": {"provider": "openai", "model": "m"}}
    path = save(tmp_path, corpus_study(tmp_path, llms=llms, reconstructors={"r": {"llm": "used"}}))
    said = veilcheck("run", path, status=2)
    assert "TOGETHER_API_KEY" in said and "OPENAI" not in said and "Traceback" not in said
    assert not list((tmp_path / "results").rglob("*.parquet"))


@pytest.mark.slow
def test_fetch_names_a_broken_vector_file_and_needs_no_results_folder(tmp_path):
    path = save(tmp_path, corpus_study(tmp_path))
    assert "on disk" in veilcheck("fetch", path)
    with (tmp_path / "vectors.txt").open("a") as file:
        file.write("cut 0.1 0.2")
    assert "vectors.txt, line" in veilcheck("fetch", path, status=2)
    assert not (tmp_path / "results").exists()
