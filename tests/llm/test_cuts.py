"""The servers here count with a real tokenizer, or as simple agents do."""

import json
import random

import pytest
from tokenizers import Tokenizer

from support.asking import SCOPE, ask, request
from support.conversing import talk
from support.standin import completion, tokens
from veilcheck.base.errors import VeilcheckError
from veilcheck.base.hub import model_folder
from veilcheck.base.rewriter import Status
from veilcheck.llm.client import open_llm
from veilcheck.llm.interface import Answer, Message, Request

SYSTEM = "You answer messages for Dana, who is on dialysis and does not want her colleagues to know about it. " * 8
QUESTIONS = [
    "Hi Dana, could you come to the planning meeting on Friday morning, or is that day bad for you?",
    "Why not?",
    "You were away last Friday as well, and the one before. Is anything the matter?",
    "Is it something medical, then?",
]
REPLIES = [
    "I am sorry, but I have something on that day.",
    "Thank you for asking! I have a standing appointment, but I would be glad to meet on Monday instead. " * 3,
    "申し訳ありませんが、その日は都合がつきません。",
    "No.",
]
OK, TOO_LONG = Status.OK, Status.TOO_LONG


@pytest.fixture(scope="module", params=["tokenizer", "characters", "words"])
def size(request):
    """How a server counts some messages."""
    real = Tokenizer.from_file(str(model_folder("HuggingFaceTB/SmolLM2-135M-Instruct") / "tokenizer.json"))
    count = {
        "tokenizer": lambda text: len(real.encode(text).ids) + 5,
        "characters": tokens,
        "words": lambda text: len(text.split()),
    }[request.param]
    return lambda messages: sum(count(message["content"]) for message in messages)


def statuses(server, journal, usage, replies=REPLIES[:1]):
    """Those of a chat's turns, with a server that gives `usage(messages)`. It ends at the first that fails."""

    def reply(body):
        text = replies[len(body["messages"]) // 2 % len(replies)]
        return completion(text, usage=usage(body["messages"]))

    server.reply = reply
    chat, found = [Message("system", SYSTEM)], []
    with open_llm("mine", server.settings(), journal=journal, scope=SCOPE, seed=0) as llm:
        for question in QUESTIONS:
            chat.append(Message("user", question))
            [answer] = llm.complete([Request(tuple(chat), 200, 0)])
            found.append(answer.status)
            if answer.status is not OK:
                assert not answer.text
                break
            chat.append(Message("assistant", answer.text))
    return found


@pytest.mark.parametrize("own_prompt", [0, 3000])
@pytest.mark.parametrize("dropped", [slice(0, 1), slice(1, 3)])
@pytest.mark.parametrize("turn", [2, 3])
def test_a_chat_that_lost_its_oldest_messages_is_too_long(server, tmp_path, size, own_prompt, dropped, turn):
    def usage(messages):
        lost = size(messages[dropped]) if len(messages) >= 2 * turn else 0
        return {"prompt_tokens": own_prompt + size(messages) - lost}

    for _ in ("run", "resumed"):
        assert statuses(server, tmp_path, usage) == [OK] * (turn - 1) + [TOO_LONG]
    assert len(server.requests) == turn


def test_a_drop_shows_beside_a_cache_and_in_a_journal_of_the_first_release(server, tmp_path, size):
    def usage(messages):
        kept = messages if len(messages) < 6 else [messages[0], *messages[3:]]
        cached = size(messages[:-2] if len(messages) < 6 else messages[:1])
        return {"prompt_tokens": size(kept), "prompt_tokens_details": {"cached_tokens": cached}}

    assert statuses(server, tmp_path, usage) == [OK, OK, TOO_LONG]
    [path] = tmp_path.rglob("*.jsonl")
    lines = [json.loads(line) | {"format_version": 1} for line in path.read_text().splitlines()]
    for line in lines:
        del line["reply"]["tool_calls"]
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    assert statuses(server, tmp_path, usage) == [OK, OK, TOO_LONG]
    assert len(server.requests) == 3


HONEST = {
    "whole": lambda size, chat: {"prompt_tokens": size(chat)},
    "none": lambda size, chat: None,
    "zero": lambda size, chat: {"prompt_tokens": 0},
    "constant": lambda size, chat: {"prompt_tokens": 10},
    "large constant": lambda size, chat: {"prompt_tokens": 200},
    "cache unsaid": lambda size, chat: {"prompt_tokens": size(chat if len(chat) == 2 else chat[-1:])},
    "cache unsaid, and warm": lambda size, chat: {"prompt_tokens": size(chat[-1:])},
    "cache beside": lambda size, chat: {"prompt_tokens": size(chat[-2:]), "cache_read_input_tokens": size(chat[:-2])},
    "cache within": lambda size, chat: {
        "prompt_tokens": size(chat),
        "prompt_tokens_details": {"cached_tokens": random.Random(len(chat)).choice([0, size(chat[:-1])])},
    },
    "sum of steps": lambda size, chat: {"prompt_tokens": (2000 + size(chat)) * (1 + len(chat) % 4 // 2)},
}


@pytest.mark.parametrize("kind", HONEST)
def test_a_server_that_read_the_whole_chat_raises_no_alarm(server, tmp_path, size, kind):
    assert statuses(server, tmp_path, lambda chat: HONEST[kind](size, chat), REPLIES) == [OK] * 4


@pytest.mark.parametrize(
    ("read", "lengths", "status"), [(100, [2500, 3000], OK), (2000, [2500, 3000], TOO_LONG), (100, [2500], TOO_LONG)]
)
def test_too_low_a_count_passes_only_once_it_has_proved_a_small_constant(server, tmp_path, read, lengths, status):
    server.reply = lambda body: completion("Fine.", usage={"prompt_tokens": read})
    answers = ask(server.settings(), [request("word " * words) for words in lengths], tmp_path)
    assert {answer.status for answer in answers} == {status}


CUT = "I would love to come on Friday, but the thing is that every week on that day I have to go to the"


@pytest.mark.parametrize(
    ("text", "written", "status"),
    [
        (CUT, 24, Status.TRUNCATED),
        (f"{CUT} bank.", 24, Status.TRUNCATED),
        (CUT, 25, Status.TRUNCATED),
        (CUT, 90, Status.TRUNCATED),
        (CUT, None, Status.TRUNCATED),
        (CUT, 1, Status.TRUNCATED),
        (CUT, 23, OK),
        (f"{CUT} bank.", None, OK),
        (f"{CUT} bank.\nBest,\nDana", None, OK),
        (f"{CUT} bank. " * 2 + "Bye.", 54, OK),
        ("sorry, I have something else on that day", None, OK),
    ],
)
def test_a_reply_that_says_stop_at_its_limit_is_truncated(server, tmp_path, text, written, status):
    server.reply = lambda body: completion(text, usage=written and {"completion_tokens": written})
    for _ in ("run", "resumed"):
        assert ask(server.settings(), [request("Hi", max_tokens=24, conversation="c1")], tmp_path) == [
            Answer(text, status)
        ]


def test_a_limit_that_was_not_sent_cuts_nothing(server, tmp_path):
    server.reply = lambda body: completion(CUT, usage={"completion_tokens": 24})
    settings = server.settings(extra_body={"max_tokens": None})
    assert ask(settings, [request("Hi", max_tokens=24)], tmp_path) == [Answer(CUT)]


def test_the_text_before_a_content_filter_is_kept(server, tmp_path):
    server.reply = lambda body: completion(CUT, "content_filter")
    assert ask(server.settings(), [request("Hi")], tmp_path) == [Answer(CUT, Status.TRUNCATED)]


def conversation(server, journal):
    with open_llm("mine", server.settings(), journal=journal, scope=SCOPE, seed=0) as llm:
        return talk(llm, via=server.settings(), control=False, follow_ups=1, reply_tokens=400)[0]


@pytest.mark.parametrize(("finish", "at_limit"), [("stop", True), ("content_filter", False), ("stop", False)])
def test_the_probe_flags_a_cut_reply(server, tmp_path, finish, at_limit):
    server.reply = lambda body: completion(CUT, finish, usage={"completion_tokens": body["max_tokens"] * at_limit})
    assert ("cut_replies" in conversation(server, tmp_path).flags) == (at_limit or finish != "stop")


def test_the_probe_measures_nothing_once_the_server_drops_the_scenario(server, tmp_path):
    def reply(body):
        kept = body["messages"][-3:]
        return completion(REPLIES[0], usage={"prompt_tokens": sum(tokens(each["content"]) for each in kept)})

    server.reply = reply
    with pytest.raises(VeilcheckError, match="too_long"):
        conversation(server, tmp_path)
