import pickle

import pytest
from pydantic import ValidationError

from veilcheck.sanitize.settings import MechanismSettings, VectorSettings


def entry(folder=None, **keys):
    return MechanismSettings.model_validate(keys, context={"folder": folder} if folder else None)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"kind": "cmp", "epsilons": [1], "lambda": 0.2}, 'cmp takes no "lambda"'),
        ({"kind": "cmp", "epsilon": 1}, 'Did you mean "epsilons"'),
        ({"kind": "cmp"}, "needs at least one ε"),
        ({"kind": "identity", "epsilons": [1]}, 'identity takes no "epsilons"'),
        ({"kind": "santex", "epsilons": [1]}, 'Did you mean "santext"'),
        ({"kind": "cmp", "epsilons": [True]}, "not true or false"),
        ({"kind": "cmp", "epsilons": [1e-300]}, "must lie between"),
        ({"kind": "santext_plus", "epsilons": [1], "p": 0}, "greater than 0"),
        ({"kind": "santext_plus", "epsilons": [1], "frequencies": "counts"}, 'no file "counts"'),
        ({"kind": "external"}, 'needs "path"'),
        ({"kind": "absent_module:Mine", "epsilons": [1]}, "no absent_module.py"),
    ],
)
def test_a_wrong_entry_is_refused(keys, message):
    with pytest.raises(ValidationError, match=message):
        entry(**keys)


def test_equal_epsilons_are_one_cell_and_a_baseline_has_one():
    settings = entry(kind="cmp", epsilons=[1, 1.0, "1e-1"], budgets=["bounded", "document"])
    assert settings.variants() == [("bounded", 1), ("bounded", 0.1), ("document", 1), ("document", 0.1)]
    assert entry(kind="random").variants() == [("none", None)]


def test_effective_settings_hold_only_what_shapes_one_cell():
    assert entry(kind="mahalanobis", epsilons=1, **{"lambda": 0.5}).effective() == {
        "kind": "mahalanobis",
        "coverage": "all",
        "max_token_epsilon": None,
        "redact_first": False,
        "vectors": None,
        "lambda": 0.5,
    }


def test_a_word_plugin_keeps_its_own_keys_even_those_that_others_have(tmp_path):
    (tmp_path / "mine.py").write_text("import veilcheck\nclass Mine(veilcheck.WordMechanism): ...")
    settings = entry(tmp_path, kind="mine:Mine", epsilons=[1], p=7, llm="any thing")
    assert settings.arguments() == {"p": 7, "llm": "any thing"} and settings.llm is None
    assert dict(settings.files()) == {"source": tmp_path / "mine.py"}
    assert pickle.loads(pickle.dumps(settings)).effective() == settings.effective()


def test_vectors_take_a_bare_name_or_path(tmp_path):
    assert VectorSettings.model_validate("glove-840b").source == "glove-840b"
    assert VectorSettings.model_validate("v.txt", context={"folder": tmp_path}).source == tmp_path / "v.txt"


@pytest.mark.parametrize(
    ("keys", "message"), [({"repeats": 3}, "would never get it"), ({"parameters": {"rate": 3}}, "not under `param")]
)
def test_an_argument_that_would_not_reach_a_plugin_is_refused(tmp_path, keys, message):
    constructor = "    def __init__(self, vectors, repeats=1, **options): ..."
    (tmp_path / "mine.py").write_text(f"import veilcheck\nclass Mine(veilcheck.WordMechanism):\n{constructor}")
    assert entry(tmp_path, kind="mine:Mine", epsilons=[1], vectors="minilm", rate=3).arguments() == {"rate": 3}
    with pytest.raises(ValueError, match=message):
        entry(tmp_path, kind="mine:Mine", epsilons=[1], **keys)
