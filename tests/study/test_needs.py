from support.studies import corpus_study, grid_of, study_of_every_axis, write_notes
from veilcheck.study.cell import Step
from veilcheck.study.needs import endpoints, resources


def test_no_job_asks_for_a_gpu_unless_the_study_has_some(tmp_path):
    grid = grid_of(tmp_path, study_of_every_axis(tmp_path))
    assert not any(resources(grid, cell).gpu for cell in grid)


def test_only_jobs_that_can_use_a_gpu_ask_for_one(tmp_path):
    study = study_of_every_axis(tmp_path) | {"compute": {"gpus": 2}, "score": {"metrics": ["attack", "perplexity"]}}
    grid = grid_of(tmp_path, study)
    asking = [cell for cell in grid if resources(grid, cell).gpu]
    assert {cell["group"] for cell in asking if "group" in cell.key} == {"perplexity"}
    assert {cell["judge"] for cell in asking if "judge" in cell.key} == {"local"}
    assert "identity" not in {cell["mechanism"] for cell in asking if cell.step is Step.SANITIZE}
    assert not {cell.step for cell in asking} & {Step.CORPUS, Step.RECONSTRUCT, Step.CORPUS_SUMMARY, Step.REPORT}


def test_a_larger_corpus_asks_for_more(tmp_path):
    study = corpus_study(tmp_path)
    small = grid_of(tmp_path, study)
    (cell,) = small.cells(Step.SANITIZE)
    little = resources(small, cell)
    write_notes(tmp_path / "large.csv", 30_000)
    study["datasets"]["notes"]["path"] = "large.csv"
    much = resources(grid_of(tmp_path, study), cell)
    assert much.threads > little.threads and much.mem_mb > little.mem_mb and much.runtime > little.runtime


def test_llms_on_one_server_share_one_endpoint(tmp_path):
    grid = grid_of(tmp_path, study_of_every_axis(tmp_path))
    assert {name for cell in grid for name in endpoints(grid.study, cell)} == {"calls_to_127_0_0_1_9"}
