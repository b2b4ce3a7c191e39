"""`make lint` refuses an import cycle, however its imports are put off."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.studies import ROOT

PLANTED = {
    "llm/hosted/errors.py": "def late():\n    from veilcheck.llm.hosted import backend\n",
    "base/errors.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from veilcheck.base import decoding\n",
}


@pytest.mark.slow
def test_lint_finds_a_cycle_through_a_function_and_one_for_type_checkers(tmp_path):
    package = shutil.copytree(ROOT / "src/veilcheck", tmp_path / "veilcheck", ignore=shutil.ignore_patterns("*.pyc"))
    for name, code in PLANTED.items():
        (package / name).write_text((package / name).read_text("utf-8") + code, "utf-8")
    command = [Path(sys.executable).with_name("lint-imports"), "--config", ROOT / "pyproject.toml", "--no-cache"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": ""}, capture_output=True, text=True)
    assert done.returncode == 1
    assert "No cycles are allowed in veilcheck.llm.hosted." in done.stdout
    assert "No cycles are allowed in veilcheck.base." in done.stdout
