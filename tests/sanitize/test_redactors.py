"""The protections that promise nothing: `redact`, `surrogate` and `llm`."""

import re
from datetime import datetime

import pandas as pd
import pytest
from faker.providers.person.en_US import Provider

from veilcheck import InputError, Sanitizer
from veilcheck.base import finder
from veilcheck.sanitize.settings import MechanismSettings
from veilcheck.sanitize.stage import sanitize_corpus

MAIL = "Dear Anna Rossi,\n\n  Your order AB-4471 left Chicago.\nMs Rossi, write to anna.rossi@firm.org or @annar."
REAL = ("anna", "rossi", "4471", "chicago", "firm.org", "annar")


@pytest.mark.parametrize("write", [str, str.lower, str.upper])
@pytest.mark.parametrize("kind", ["redact", "surrogate"])
def test_identifiers_go_in_any_case(kind, write):
    (text,) = Sanitizer(kind).sanitize([write(MAIL)]).texts
    assert "your order" in text.lower() and not set(REAL) & set(re.findall(r"firm\.org|\w+", text.lower()))


def test_redact_can_keep_case_and_layout():
    assert Sanitizer("redact", keep_layout=True).sanitize([MAIL]).texts == [
        "Dear [unk],\n\n  Your order [unk] left [unk].\nMs [unk], write to [unk] or [unk]."
    ]


@pytest.mark.slow
def test_a_surrogate_is_of_its_kind_and_the_same_within_a_document_only():
    shape = (
        r"Dear (\w+) (\w+),\n\n  Your order [A-Z]{2}-\d{4} left [\w ]+\.\nMs \2, write to [\w.]+@example\.\w+ or @\w+\."
    )
    result = Sanitizer("surrogate", seed=1).sanitize([MAIL] * 5)
    assert len({re.fullmatch(shape, text).groups() for text in result.texts}) == 5
    assert result.texts == Sanitizer("surrogate", seed=1).sanitize([MAIL] * 5).texts
    assert "no privacy guarantee" in str(result.guarantee) and result.totals.uncovered == result.totals.tokens


def test_no_digit_stays_itself_when_all_ten_are_taken():
    text = "0, 1, 2, 3, 4, 5, 6, 7, 8, 9"
    (made,) = Sanitizer("surrogate", seed=0).sanitize([text]).texts
    assert all(new.isdigit() and new != old for old, new in zip(text.split(", "), made.split(", "), strict=True))


@pytest.mark.parametrize("kind", ["redact", "surrogate"])
def test_the_datasets_identifiers_and_terms_go_though_no_tagger_sees_them(kind):
    texts = ["will has Heart-Failures, says user wgreen", "so it will be, for the heart"]
    corpus = pd.DataFrame({"id": ["a", "b"], "text": texts, "identifiers": [["Will Green"], []]})
    sanitized, _ = sanitize_corpus(Sanitizer(kind), corpus.assign(sensitive_terms=[["heart failure"], []]))
    first, second = sanitized["text"]
    assert re.fullmatch(r"\S+ has \[unk\], says user \S+", first) and not re.search(r"\bwill\b|wgreen", first)
    assert second == texts[1]


def test_whole_dates_go_and_surrogates_are_possible_ones():
    text = "She came on 31 May 1991 at 09:30, and left on 2 June 1991."
    assert Sanitizer("redact", keep_layout=True).sanitize([text]).texts == [
        "She came on [unk] at [unk], and left on [unk]."
    ]
    for made in Sanitizer("surrogate", seed=0).sanitize([text] * 10).texts:
        came, left = re.fullmatch("She came on (.+), and left on (.+)[.]", made).groups()
        start, end = datetime.strptime(came, "%d %B %Y at %H:%M"), datetime.strptime(left, "%d %B %Y")
        assert (end.date() - start.date()).days == 2 and "1991" not in made and "09:30" not in made


def test_a_surname_or_a_language_by_itself_gets_a_surrogate_of_its_kind():
    for made in Sanitizer("surrogate", seed=0).sanitize(["We wrote to Mr Hargreaves in German."] * 5).texts:
        name, language = re.fullmatch(r"We wrote to Mr (\w+) in (.+)\.", made).groups()
        assert name in Provider.last_names and language in Provider.language_names


def test_the_tagger_is_a_setting(monkeypatch):
    asked = []
    monkeypatch.setattr(finder, "find_identifiers", lambda texts, model: asked.append(model) or [[] for _ in texts])
    Sanitizer("redact", tagger="some/tagger").sanitize(["a text"])
    assert asked == ["some/tagger"]
    assert MechanismSettings(kind="surrogate", tagger="some/tagger").needs.models == ("some/tagger",)


class Asked:
    def ask(self, prompts):
        self.prompts = prompts
        return [None if "refuse" in prompt else "-----\nSomeone wrote.\n-----" for prompt in prompts]


def test_llm_asks_once_for_each_text_that_is_not_empty_and_a_failure_holds_no_text(tmp_path):
    (tmp_path / "prompt.txt").write_text("Hide: {text}")
    llm = Asked()
    result = Sanitizer("llm", llm=llm, prompt=tmp_path / "prompt.txt").sanitize(["Anna {text}", " ", "refuse"])
    assert llm.prompts == ["Hide: Anna {text}", "Hide: refuse"]
    assert result.texts == ["Someone wrote.", "", ""] and result.statuses == ["ok", "empty", "unscored"]


def test_llm_needs_a_model_and_a_prompt_that_shows_the_text(tmp_path):
    with pytest.raises(InputError, match='needs "llm"'):
        Sanitizer("llm")
    (tmp_path / "prompt.txt").write_text("Hide it.")
    with pytest.raises(InputError, match=r"has no \{text\}"):
        Sanitizer("llm", llm=Asked(), prompt=tmp_path / "prompt.txt")
