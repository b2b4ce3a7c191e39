import weakref

import pytest

from veilcheck import InputError
from veilcheck.base import tagger
from veilcheck.base.entities import Span
from veilcheck.base.tagger import FINDER, find_names, remembering


def found(text, spans):
    return [(text[span.start : span.end], span.kind) for span in spans]


def test_no_texts_give_no_spans():
    assert find_names([], FINDER) == []


@pytest.mark.slow
def test_a_name_is_found_wherever_a_window_ends():
    texts = ["so " * count + "said Zorblat Quixby to me." + " so" * 60 for count in range(376, 382)]
    for text, spans in zip(texts, find_names(texts, FINDER), strict=True):
        assert " ".join(name for name, _ in found(text, spans)) == "Zorblat Quixby"


@pytest.mark.slow
def test_names_are_found_to_the_end_of_a_text_longer_than_the_models_window():
    long = "It rained all day and nobody came. " * 70 + "Then Angela Merkel flew to Paris on flight 447."
    texts = [long, "", "Ask Zorblat Quixby at Microsoft \ud83d."]
    assert list(map(found, texts, find_names(texts, FINDER))) == [
        [("Angela Merkel", "person"), ("Paris", "location")],
        [],
        [("Zorblat Quixby", "person"), ("Microsoft", "organization")],
    ]


def test_an_unloaded_tagger_is_freed_and_comes_back_when_needed():
    text = "Ask Ilse Maron about it."
    weights = weakref.ref(tagger._load(FINDER).model)
    tagger.unload()
    assert weights() is None
    assert found(text, find_names([text], FINDER)[0]) == [("Ilse Maron", "person")]


def test_only_new_texts_are_tagged_and_no_word_of_them_is_kept(tmp_path, monkeypatch):
    read = []
    monkeypatch.setattr(
        tagger, "_tag", lambda texts, model: read.extend(texts) or [[Span(0, 4, "person")]] * len(texts)
    )
    for texts in (["Ilse came", "Omar left"], ["Omar left", "Ilse went", "Ilse went"]):
        with remembering(tmp_path / "tags"):
            assert find_names(texts, FINDER) == [[Span(0, 4, "person")]] * len(texts)
    assert read == ["Ilse came", "Omar left", "Ilse went"]
    files = list((tmp_path / "tags").rglob("*.json"))
    assert not [file for file in files if "Ilse" in file.read_text()]
    for file in files:
        file.write_text("{")
    with remembering(tmp_path / "tags"):
        find_names(["Omar left"], FINDER)
    assert read[-1] == "Omar left"


@pytest.mark.parametrize(
    ("kind", "labels"),
    [
        ("person", "B-PER PERSON first_name I-last_name GIVENNAME PATIENT"),
        ("organization", "I-ORG company_name"),
        ("location", "LOC GPE street_address CITY"),
        ("email", "EMAIL email_address"),
        ("handle", "user_name"),
        ("code", "ssn medical_record_number employee_id"),
        ("date", "DATE date_of_birth"),
        ("misc", "MISC NORP PERCENT occupation"),
    ],
)
def test_the_labels_of_other_taggers_get_our_kinds(kind, labels):
    assert set(map(tagger._kind_of, labels.split())) == {kind}


def test_a_model_that_tags_no_people_is_refused(tmp_path):
    from transformers import AutoModelForTokenClassification, BertConfig

    config = BertConfig(vocab_size=9, hidden_size=4, num_hidden_layers=1, num_attention_heads=1, intermediate_size=4)
    AutoModelForTokenClassification.from_config(config).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="None of its labels is for a person's name"):
        find_names(["Ask Ilse."], tmp_path)
