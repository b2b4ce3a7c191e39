import shutil

import pytest

from support.studies import corpus_study, save, veilcheck


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run") / "my study"
    study = corpus_study(folder, reconstructors={"bayes": {"kind": "bayes"}}, score={"metrics": ["attack", "recovery"]})
    return folder, study, veilcheck("run", save(folder, study), "--cores", 2, cwd=folder.parent)


@pytest.fixture
def finished(first_run, tmp_path):
    folder, study, _ = first_run
    return shutil.copytree(folder, tmp_path / "moved study"), dict(study)
