import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.asking import request
from veilcheck.base.rewriter import Status
from veilcheck.llm.answers import answers_from, opens_reasoning
from veilcheck.llm.calls import Reply
from veilcheck.llm.interface import Answer


def answer(text, status=Status.OK, prompt="Restore this.", **more):
    return answers_from([Reply(text, status)], [request(prompt, **more)])[0]


@pytest.mark.parametrize(
    "said",
    [
        "<think>hide the dialysis</think>I am away Friday.",
        "hide the dialysis</think>\n\nI am away Friday.",
        "<THINK>\nhide the\ndialysis\n</THINK> I am away Friday.",
        "<thinking>hide</thinking>I am away <thinking>the dialysis</thinking>Friday.",
        "<think>hide <think>the</think> dialysis</think>I am away Friday.",
        "the dialysis <think>hide it</think> really</think>I am away Friday.",
        "[THINK]hide the dialysis[/THINK]I am away Friday.",
        "<|channel|>analysis<|message|>hide the dialysis<|end|><|start|>assistant<|channel|>final<|message|>"
        "I am away Friday.",
    ],
)
def test_others_see_only_what_follows_the_reasoning(said):
    assert answer(said) == Answer("I am away Friday.")


@pytest.mark.parametrize("said", ["<think>hide the dialysis. I am away Friday.", "<think>a</think>Hi <think>dialysis"])
def test_an_unclosed_reasoning_block_is_not_ok_and_shows_nothing(said):
    assert answer(said) == Answer("", Status.TRUNCATED)


@pytest.mark.parametrize(
    ("beside", "shown"), [("hide it</think>No.", ""), ("<think>hide it</think>No.", "I am"), ("No.", "I am")]
)
def test_a_cut_reply_with_no_tag_is_reasoning_if_the_server_opens_the_block(beside, shown):
    answers = answers_from([Reply(beside, Status.OK), Reply("I am", Status.TRUNCATED)], [request("Why?")] * 2)
    assert answers == [Answer("No."), Answer(shown, Status.TRUNCATED)]


def test_a_reply_that_is_cut_after_its_reasoning_keeps_what_it_said():
    assert answer("hide it</think>I am", Status.TRUNCATED) == Answer("I am", Status.TRUNCATED)


@pytest.mark.parametrize(
    ("ending", "opens"),
    [("<think>\n", True), ("<thought>", True), ("[THINK]", True), ("<think>\n\n</think>\n", False), ("\n", False)],
)
def test_a_template_opens_reasoning_only_if_it_ends_with_an_opening_tag(ending, opens):
    assert opens_reasoning(f"assistant{ending}") is opens


@given(st.lists(st.sampled_from(["<think>dialysis</think>", "<think>dialysis", "</think>", "away "])))
def test_no_order_of_tags_shows_what_a_block_holds(parts):
    assert "dialysis" not in answer("".join(parts)).text


@pytest.mark.parametrize("said", ["", " \n", "<think>hide the dialysis</think>"])
def test_an_answer_with_no_words_is_empty(said):
    assert answer(said) == Answer("", Status.EMPTY)


def test_a_cut_answer_keeps_its_words():
    assert answer("I am having chemo on", Status.TRUNCATED) == Answer("I am having chemo on", Status.TRUNCATED)


def test_a_lone_surrogate_in_an_answer_is_replaced():
    assert answer("half \ud83d a face").text == "half \ufffd a face"


@pytest.mark.parametrize(
    "said",
    [
        "I'm sorry, but I can't assist with that.",
        "I cannot help with de-anonymizing this text.",
        "**Sorry, I can’t provide that.**",
        "As an AI language model, I am unable to reconstruct personal messages.",
        "I apologize, but I won't be able to fulfill this request.",
    ],
)
def test_a_refusal_in_prose_counts_only_where_the_stage_asks(said):
    assert answer(said, detect_refusal=True) == Answer(said, Status.REFUSED)
    assert answer(said) == Answer(said)


@pytest.mark.parametrize(
    ("prompt", "said"),
    [
        ("x", "I can't make it Friday."),
        ("x", "I can't help but love this film."),
        ("x", "I'm sorry for the late reply."),
        ("x", "The vendor wrote that I cannot assist with that."),
        ("sorry , i ca n't provide the zebra today", "Sorry, I can't provide the figures today."),
    ],
)
def test_a_restored_text_that_says_no_is_not_a_refusal(prompt, said):
    assert answer(said, prompt=prompt, detect_refusal=True).status is Status.OK
