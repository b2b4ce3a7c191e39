import pytest

from veilcheck.base.rewriter import Status
from veilcheck.llm.interface import Answer
from veilcheck.reconstruct.llm.parsing import Parser
from veilcheck.reconstruct.llm.prompt import Example, Prompt

EXAMPLE = Example("we must bake a voice, and some attend we can", "We must make a choice, and some pretend we can.")
TARGET = "the harbor was calm tuesday the boats left dearly"
RESTORED = "The harbor was calm when the boats left early."


def parse(text, target=TARGET, template=None, status=Status.OK):
    return Parser(Prompt([EXAMPLE], template)).parse(Answer(text, status), target)


@pytest.mark.parametrize(
    "form",
    [
        "{}",
        "Restored text: {}",
        "**restored Text:**\n{}\n",
        "Sure! Here is the restored text:\n\n{}",
        "Here's a cleaner version:\n{}",
        '"{}"',
        "```text\n{}\n```\nI changed two words.",
        '{{"text": "{}"}}',
        f"Noisy text: {TARGET}\nRestored text: {{}}",
        "Restored text: {}\n\nNoisy text: made up\nRestored text: made up",
        "{}\n\nNoisy text: made up\nRestored text: made up",
    ],
)
def test_the_text_is_found_with_and_without_its_wrapping(form):
    assert parse(form.format(RESTORED)) == Answer(RESTORED)


def test_a_templates_own_label_is_removed():
    assert parse(f"Output:::\nMended: {RESTORED}", template="Fix it.\nIn: {text}\nMended:") == Answer(RESTORED)


def test_a_document_that_holds_a_label_keeps_it():
    text = "the restored text: it is in the noisy text: folder"
    assert parse(text, target=text) == Answer(text)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Restored text:", Status.EMPTY),
        ("...", Status.EMPTY),
        (EXAMPLE.original, Status.UNSCORED),
        ("Restored text: we must make a choice , and some pretend", Status.UNSCORED),
        (EXAMPLE.sanitized, Status.UNSCORED),
        ("Keep its length, change only the words that do not fit.", Status.UNSCORED),
        ("Done.", Status.UNSCORED),
    ],
)
def test_an_answer_that_is_no_attempt_is_not_ok(text, status):
    assert parse(text) == Answer("", status)


def test_a_document_that_really_resembles_an_example_is_scored():
    assert parse(EXAMPLE.original, target="we must make a choir, and some pretend we can.").status == Status.OK


def test_a_cut_answer_gives_no_text():
    assert parse(RESTORED, status=Status.TRUNCATED) == Answer("", Status.TRUNCATED)
