import re
import sys
from pathlib import Path

import pytest

from support.vectors import SENTENCE, toy_vectors
from veilcheck import InputError, Sanitizer, WordMechanism
from veilcheck.sanitize.audit.run import run_audit

TABLE = toy_vectors()
SHIFT = """from veilcheck import WordMechanism
class Shift(WordMechanism):
    def __init__(self, vectors, by=1):
        super().__init__(vectors)
        self.by = by
    def perturb(self, words, epsilon, streams):
        return words + self.by
"""


@pytest.fixture(autouse=True)
def in_a_study_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))


def shifted(source, name="mine:Shift", **options):
    Path("mine.py").write_text(source)
    return Sanitizer(name, 1, vectors=TABLE, **options).sanitize(["w1 w2"])


def test_a_plugin_gets_its_parameters_and_an_edit_takes_effect():
    assert shifted(SHIFT, by=2).texts == ["w3 w4"]
    assert shifted(SHIFT.replace("words + self", "words - self")).texts == ["w0 w1"]
    assert "plug-in's own claim" in str(shifted(SHIFT).guarantee)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (SHIFT, {"name": "mine:Shif"}, 'named "Shif". Did you mean "Shift"'),
        (SHIFT, {"bye": 2}, "unexpected keyword argument 'bye'. Its parameters are: by"),
        (SHIFT, {"by": 1000}, "integers from 0 to 200"),
        (SHIFT, {"by": -1000}, "integers from 0 to 200"),
        (SHIFT, {"by": 0.5}, "It returned float64"),
        (SHIFT.replace("self.by\n", "self.oops\n"), {}, r"mine\.py, line 7: AttributeError"),
        (SHIFT.replace("perturb", "other"), {}, "has no perturb"),
        (SHIFT + "def (", {}, r"mine\.py, line 8: SyntaxError"),
        ("import absent_library", {}, r"mine\.py, line 1: ModuleNotFoundError"),
    ],
)
def test_a_faulty_plugin_gets_a_message_with_the_place(source, options, message):
    with pytest.raises(InputError, match=message):
        shifted(source, **options)


def test_a_class_can_be_given_directly():
    class First(WordMechanism):
        def perturb(self, words, epsilon, streams):
            return words * 0 + 2

    assert Sanitizer(First, 1, vectors=TABLE).sanitize(["ask Zorblat"]).texts == ["the the"]


@pytest.mark.slow
def test_the_example_in_the_docs_runs_and_passes_the_audit():
    page = (Path(__file__).parents[2] / "docs" / "extending.md").read_text(encoding="utf-8")
    Path("response.py").write_text(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    assert Sanitizer("response:RandomizedResponse", 50, vectors=TABLE).sanitize([SENTENCE]).texts == [SENTENCE.lower()]
    findings = run_audit("response:RandomizedResponse", {"most_kept": 0.9}, draws=2000, seed=0)
    assert [finding.verdict for finding in findings] == ["passed"] * 5


def test_a_fault_that_only_the_audit_reaches_gets_a_message_too():
    Path("mine.py").write_text(SHIFT + "    def distance(self, first, second):\n        return 1 / 0\n")
    with pytest.raises(InputError, match=r"mine\.py, line 9: ZeroDivisionError"):
        run_audit("mine:Shift", {}, draws=1000, seed=0)
