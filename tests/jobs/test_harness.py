import os
from contextlib import ExitStack

import pytest

from support.studies import corpus_study, grid_of
from veilcheck.jobs.harness import _claim_gpu
from veilcheck.study.state import State


@pytest.mark.parametrize(("visible", "expected"), [(None, ["0", "1"]), ("5,7,9", ["5", "7"])])
def test_jobs_that_run_together_get_a_gpu_each(tmp_path, monkeypatch, visible, expected):
    state = State(grid_of(tmp_path, corpus_study(tmp_path)))

    def claim(held):
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible or "")
        if visible is None:
            monkeypatch.delenv("CUDA_VISIBLE_DEVICES")
        _claim_gpu(state, 2, held)
        return os.environ["CUDA_VISIBLE_DEVICES"]

    with ExitStack() as first, ExitStack() as second:
        assert [claim(first), claim(second)] == expected
        first.close()
        assert claim(first) == expected[0]
