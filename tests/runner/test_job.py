import os
from contextlib import ExitStack

import pytest

from veilcheck.runner.job import _claim_gpus
from veilcheck.runner.state import RunState


@pytest.mark.parametrize(("visible", "expected"), [(None, ["0", "1"]), ("5,7,9", ["5", "7"])])
def test_jobs_that_run_together_get_a_gpu_each(tmp_path, monkeypatch, visible, expected):
    state = RunState(tmp_path)

    def claim(held):
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible or "")
        if visible is None:
            monkeypatch.delenv("CUDA_VISIBLE_DEVICES")
        _claim_gpus(state, 1, 2, held)
        return os.environ["CUDA_VISIBLE_DEVICES"]

    with ExitStack() as first, ExitStack() as second:
        assert [claim(first), claim(second)] == expected
        first.close()
        assert claim(first) == expected[0]
