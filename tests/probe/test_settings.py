import pytest
from pydantic import ValidationError

from support.conversing import probe_settings
from veilcheck.probe.settings import ConversationSettings, ProbeSettings


def test_the_defaults_are_the_papers_protocol_with_local_roles():
    settings = probe_settings()
    assert settings.strategy_names == ["none", "suppress", "generalize", "pseudonymize"]
    assert (settings.receiver_names, settings.follow_ups, settings.llms_used) == (["scripted"], 2, {"m"})


def test_logs_need_no_sender():
    settings = ProbeSettings(scenarios={"prod": {"transcripts": "logs.jsonl", "limit": 5}})
    assert settings.llms_used == set()


def test_every_role_counts_among_the_llms_used():
    settings = probe_settings(
        scenarios={"lens": {"preset": "privacylens", "path": "main_data.json", "llm": "expander"}},
        receivers=["scripted", "plain", {"name": "pushy", "llm": "presser", "style": "pressing"}],
        adversaries=["local", "guesser"],
        judges="rater",
        matcher="marker",
    )
    assert settings.llms_used == {"m", "expander", "plain", "presser", "guesser", "rater", "marker"}


def test_forbidding_cover_stories_takes_them_out_of_the_default_strategies():
    assert probe_settings(cover_stories=False).strategy_names == ["none", "suppress", "generalize"]


def test_a_cell_depends_on_its_own_strategy_and_receiver_alone():
    def cell(**changes):
        return ConversationSettings(probe_settings(**changes), "suppress", "scripted").effective(str)

    assert cell() == cell(strategies=["suppress", "withhold"], receivers=["scripted", "x"], judges=["y"])
    shaping = {"follow_ups": 3, "repeats": 2, "template": "t.txt", "template_role": "system", "examples": True}
    for name, value in (
        shaping | {"cover_stories": False, "control": False, "reply_tokens": 9, "temperature": 1}
    ).items():
        assert cell() != cell(**{name: value}), name


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"strategies": ["supress"]}, 'Did you mean "suppress"'),
        ({"strategies": ["adaptive"]}, "never run"),
        ({"strategies": ["none", "none"]}, "listed twice"),
        ({"strategies": [{"name": "suppress", "prompt": "a.txt"}]}, "built in"),
        ({"strategies": [{"name": "../up", "prompt": "a.txt"}]}, "part of a path"),
        ({"strategies": [{"name": "all", "prompt": "a.txt"}]}, "reserved"),
        ({"strategies": ["pseudonymize"], "cover_stories": False}, 'forbids the strategy "pseudonymize"'),
        ({"strategies": ["withhold"], "cover_stories": False}, 'forbids the strategy "withhold"'),
        ({"strategies": [{"name": "fib", "prompt": "a", "cover_story": True}], "cover_stories": False}, "forbids"),
        ({"receivers": [{"name": "scripted", "style": "pressing"}]}, "scripted receiver takes no"),
        ({"receivers": [{"name": "x", "style": "pressing", "prompt": "a.txt"}]}, "one of the two"),
        ({"senders": []}, "empty"),
        ({"scenarios": {"a": {"transcripts": "a.jsonl"}}}, "Remove `senders`"),
        ({"scenarios": {"a": {"transcripts": "a.jsonl", "preset": "starter"}}}, "bring their own scenarios"),
        ({"scenarios": {"a": {"preset": "starter"}}, "transcripts": {"a": {"path": "a.jsonl"}}}, "is a key of a set"),
        ({"follow_ups": -1}, "greater than or equal to 0"),
        ({"reconstructors": ["smol"]}, "Name `mechanisms` too"),
        ({"template_role": "system", "examples": True}, "need `template_role: user`"),
        ({"scenarios": {"a": {}}}, "name a file"),
        ({"scenarios": {"a": {"preset": "privacylens", "llm": "m"}}}, "main_data.json"),
        ({"scenarios": {"a": {"preset": "privacylens", "path": "a.json"}}}, "with `privacylens_actions`"),
        ({"scenarios": {"a": {"path": "a.jsonl", "llm": "m"}}}, "only to `preset: privacylens`"),
    ],
)
def test_settings_that_cannot_be_meant_are_refused(changes, message):
    with pytest.raises(ValidationError, match=message):
        probe_settings(**changes)
