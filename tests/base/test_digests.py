import os
import subprocess
import sys

import pytest

from veilcheck.base.digests import digest, file_hash, file_states
from veilcheck.base.imports import imported_files


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("VEILCHECK_CACHE", str(tmp_path_factory.mktemp("cache")))


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_an_edit_under_a_linked_subfolder_changes_a_folders_hash(tmp_path):
    write(tmp_path, {"corpus/a.txt": "one", "elsewhere/b.txt": "two"})
    (tmp_path / "corpus/more").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "corpus")
    before = file_hash(tmp_path / "corpus"), file_states(tmp_path / "corpus")
    write(tmp_path, {"elsewhere/b.txt": "three"})
    assert file_hash(tmp_path / "corpus") != before[0] and file_states(tmp_path / "corpus") != before[1]


def test_a_linked_subfolder_hashes_like_a_real_one(tmp_path):
    write(tmp_path, {"real/a.txt": "one", "real/more/.b.txt": "two", "linked/a.txt": "one"})
    (tmp_path / "linked/more").symlink_to(tmp_path / "real/more")
    assert digest(tmp_path / "linked") == digest(tmp_path / "real")


MODULES = {
    "study/helper.py": "import deeper",
    "study/deeper.py": "import helper",
    "study/unused.py": "",
    "study/rules/__init__.py": "from . import names",
    "study/rules/names.py": "from .lists.words import WORDS",
    "study/rules/lists/words.py": "WORDS = ()",
    "study/rules/unused.py": "",
    "library/ours/__init__.py": "",
    "library/ours/masks.py": "",
}


@pytest.mark.parametrize(
    "code",
    [
        "import helper",
        "from helper import deeper",
        "def rewrite():\n    import helper as h\nrewrite()",
        "import importlib\nimportlib.import_module('helper')",
        "import rules",
        "from rules.lists import words",
        "import ours.masks",
        "import json, filelock",
    ],
)
def test_the_modules_that_count_are_the_users_own_that_python_loads(tmp_path, monkeypatch, code):
    write(tmp_path, MODULES | {"study/mine.py": code})
    monkeypatch.syspath_prepend(tmp_path / "library")
    listing = "import sys, mine; print(*(getattr(m, '__file__', '') for m in sys.modules.values()), sep='\\n')"
    env = os.environ | {"PYTHONPATH": f"{tmp_path}/study:{tmp_path}/library"}
    loaded = subprocess.check_output([sys.executable, "-c", listing], env=env, text=True).splitlines()
    source = tmp_path / "study/mine.py"
    assert {str(file) for file in [source, *imported_files(source)]} == {f for f in loaded if str(tmp_path) in f}


def test_a_python_files_hash_follows_its_helpers_and_not_its_neighbours(tmp_path):
    write(tmp_path, MODULES | {"study/mine.py": "import helper"})
    source = tmp_path / "study/mine.py"
    before = file_hash(source)
    write(tmp_path, {"study/unused.py": "changed = True"})
    assert file_hash(source) == before
    write(tmp_path, {"study/deeper.py": "this is no Python ("})
    assert file_hash(source) != before


def test_a_python_file_without_helpers_keeps_the_hash_that_stored_results_have(tmp_path):
    write(tmp_path, {"mine.py": "import re\nimport numpy\nimport veilcheck"})
    assert file_hash(tmp_path / "mine.py") == digest(tmp_path / "mine.py")
