"""A sweep over ε that was sanitized elsewhere."""

import shutil

import pandas as pd
import pytest

from support.studies import corpus_study, rewritten, save, summary, veilcheck, written


@pytest.mark.slow
def test_a_sweep_ties_with_its_twin_and_each_cell_follows_its_own_file(tmp_path):
    study = corpus_study(tmp_path, 60, mechanisms={"diffractor": {"epsilons": [0.1, 1]}})
    veilcheck("run", save(tmp_path, study), "sanitize")
    shutil.copytree(tmp_path / "results/sanitized/notes/diffractor/bounded", tmp_path / "out")
    theirs = {"kind": "external", "path": "out/eps-{epsilon}.parquet", "status": "status"}

    study["mechanisms"]["theirs"] = theirs | {"epsilons": [0.1, 1, 10]}
    assert f"there is no file {tmp_path}/out/eps-10.parquet" in veilcheck("run", save(tmp_path, study), status=2)

    study["mechanisms"]["theirs"] = theirs | {"epsilons": [0.1, 1]}
    veilcheck("run", save(tmp_path, study))
    ours, twin = (
        {
            row["epsilon"]: row["value"]
            for row in summary(tmp_path, "corpus", mechanism=name, metric="token_recovery", versus="none")
        }
        for name in ("diffractor", "theirs")
    )
    assert ours == twin and ours.keys() == {"0.1", "1"}

    before, file = written(tmp_path), tmp_path / "out/eps-1.parquet"
    pd.read_parquet(file).assign(status="refused").to_parquet(file)
    veilcheck("run", tmp_path / "study.yaml", "sanitize")
    assert rewritten(tmp_path, before) == {"sanitized/notes/theirs/none/eps-1.parquet"}
