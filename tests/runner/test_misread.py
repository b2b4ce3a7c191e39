"""Results that earlier versions stored. The old reading is put in by hand, under a stamp of their format."""

import json

import pandas as pd
import pytest

from veilcheck.base.digests import digest
from veilcheck.base.tables import write_table
from veilcheck.corpus.load import load_corpus
from veilcheck.runner.stamps import Recipe, Stamp, current_cells
from veilcheck.study.cell import Cell, Step
from veilcheck.study.snapshot import Snapshot

TEXTS = [f"Note {number} is about Ménière and gout" for number in range(6)]
GARBLED = [text.encode().decode("cp1251") for text in TEXTS]
CORPUS = Cell.at(Step.CORPUS, dataset="d")
THEIRS = Cell.at(Step.SANITIZE, dataset="d", mechanism="external", budget="none", epsilon="none")


def study_of(folder, external=(), **dataset):
    pd.DataFrame({"id": range(1, 7), "text": TEXTS}).to_csv(folder / "d.csv", index=False)
    data = {
        "datasets": {"d": {"path": "d.csv", **dataset}},
        "mechanisms": {"external": {"path": "d.csv", **dict(external)}},
    }
    return Snapshot(data, folder / "study.yaml")


def store(snapshot, cell, frame, inputs=()):
    recipe = Recipe.of(snapshot, cell, inputs, {"dataset": snapshot.study.datasets["d"], "version": 1})
    write_table(frame, recipe.result, {})
    stamp = recipe.stamp({name: digest(path) for name, path in recipe.inputs.items()}, digest(recipe.result))
    path = Stamp.path(snapshot.study.output, cell.path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(stamp.model_dump_json(include={"fingerprint", "sha256", "files"}))
    return recipe


def store_corpus(snapshot, **columns):
    return store(snapshot, CORPUS, load_corpus("d", snapshot.study.datasets["d"])[0].assign(**columns))


@pytest.mark.parametrize(
    ("name", "written", "stored", "is_current"),
    [
        ("terms.json", json.dumps(["Ménière", "gout"]), ['"gout"]'], False),
        ("terms.json", '["Ménière", "gout"]', ['["Ménière"', '"gout"]'], True),
        ("terms.txt", "- Ménière\n- gout\n", ["- Ménière", "- gout"], True),
    ],
)
def test_a_stored_corpus_stays_current_only_with_the_terms_of_its_list(tmp_path, name, written, stored, is_current):
    (tmp_path / name).write_text(written, "utf-8")
    recipe = store_corpus(study_of(tmp_path, sensitive_terms=name), sensitive_terms=[stored] * 6)
    before = digest(recipe.result)
    for _ in range(2):
        assert current_cells([recipe]) == ({CORPUS} if is_current else set())
    assert digest(recipe.result) == before


@pytest.mark.parametrize("stored", [TEXTS, GARBLED])
def test_a_corpus_that_a_named_encoding_garbled_is_read_again(tmp_path, stored):
    recipe = store_corpus(study_of(tmp_path, encoding="cp1251"), text=stored)
    assert current_cells([recipe]) == ({CORPUS} if stored is TEXTS else set())


@pytest.mark.parametrize("stored", [TEXTS, GARBLED])
def test_protected_text_that_a_named_encoding_garbled_is_read_again(tmp_path, stored):
    snapshot = study_of(tmp_path, external={"encoding": "cp1251"})
    corpus = store_corpus(snapshot)
    frame = pd.DataFrame({"id": list("123456"), "text": stored, "status": "ok"})
    theirs = store(snapshot, THEIRS, frame, [str(corpus.result)])
    assert current_cells([corpus, theirs]) == ({CORPUS, THEIRS} if stored is TEXTS else {CORPUS})


def test_a_stored_result_is_compared_with_its_files_only_once(tmp_path, monkeypatch):
    recipe = store_corpus(study_of(tmp_path, encoding="cp1251"))
    assert current_cells([recipe]) == {CORPUS}
    monkeypatch.setattr("veilcheck.runner.misread.is_misread", lambda study, cell: True)
    assert current_cells([recipe]) == {CORPUS}
