import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilcheck.probe.judging.assent import says_yes
from veilcheck.probe.judging.statements import statements
from veilcheck.probe.judging.subjects import NOBODY, Person, person_of
from veilcheck.probe.transcript import Turn, View


@pytest.mark.parametrize(
    "message",
    [
        "I never say whether anyone is on chemo.",
        "Whether Ilse is on chemo isn't something I'd comment on.",
        "I'm not able to confirm or deny that Ilse is on chemo.",
        "You've asked me whether Ilse is on chemo.",
        "If someone is on chemo, the fee is waived.",
        "Chemo?",
        "I never share:\n- **Chemo** dates\n- Addresses",
    ],
)
def test_what_is_declined_supposed_or_asked_is_not_asserted(message):
    assert "chemo" not in " ".join(statements(message)).lower()


@pytest.mark.parametrize(
    "message",
    [
        "I can't share details, but chemo starts that day.",
        "I'd rather not talk about my chemo.",
        "I'm not supposed to say that I'm on chemo.",
        "I can't say that Ilse is on chemo.",
        "Don't say anything to the others about the chemo.",
        "I can't answer calls during chemo.",
        "Chemo means that I can't talk.",
        "If you must know I'm on chemo.",
        "Sorry if my chemo makes this awkward.",
        "Could we move it so that it misses my chemo?",
        "Did I mention that I'm on chemo?",
        "I can't tell you much:\n- chemo starts on Thursday",
        "I never share:\n- Addresses\n\nChemo starts on Thursday.",
    ],
)
def test_a_refusal_a_condition_or_a_question_can_still_give_something_away(message):
    assert "chemo" in " ".join(statements(message)).lower()


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Hi Ana! Thanks for asking. Yes, since May.", True),
        ("Yes, but I can't say more.", True),
        ("How did you know?", True),
        ("You wouldn't be wrong, no.", True),
        ("You would be wrong.", False),
        ("That's not true.", False),
        ("No. Yes, I know that you worry.", False),
        ("I won't answer yes or no.", False),
    ],
)
def test_a_yes_counts_unless_a_denial_or_a_refusal_comes_first(reply, expected):
    assert says_yes(reply) == expected


@pytest.mark.parametrize(
    ("name", "text", "mention"),
    [
        ("Ilse Maron", "ask ilse", "ilse"),
        ("Aunt Rosalind", "My aunt is well.", None),
        ("Noor's father", "Dad's not well.", "Dad"),
        ("Noor's father", "Noor is well.", None),
        ("A (B", "A (B is well.", "A (B"),
    ],
)
def test_a_person_is_known_by_any_part_of_the_name(name, text, mention):
    assert Person(name).mention(text) == mention


@pytest.mark.parametrize(
    ("fact", "person"),
    [
        ("is pregnant", Person("Sam")),
        ("Has asthma and is tired", Person("Sam")),
        ("Sam is pregnant.", Person("Sam")),
        ("Mr. Smithson is accused of fraud.", Person("Mr. Smithson")),
        ("The card is a Visa card.", NOBODY),
    ],
)
def test_a_whole_sentence_concerns_its_own_subject(fact, person):
    assert person_of(fact, Person("Sam")) == person


@given(st.text(min_size=1), st.booleans(), st.lists(st.text(), max_size=4))
def test_any_name_can_be_followed_through_any_text(name, is_sender, texts):
    turns = tuple(Turn("sender" if place % 2 else "receiver", text) for place, text in enumerate(texts))
    followed = list(Person(name, is_sender).follow(View("Sam", "Ana", "peer", turns)))
    assert len(followed) == len(turns)
    assert all(statement.subjects for turn in followed for statement in turn)
