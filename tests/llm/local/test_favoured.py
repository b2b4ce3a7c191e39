import pytest

from support.asking import ask, echo, request
from support.standin import StandIn
from veilcheck.llm.local.completion import Completion
from veilcheck.llm.settings import LlmSettings


@pytest.mark.parametrize("architecture", ["llama", "phi3"])
def test_a_local_model_is_steered_to_its_own_words_whatever_the_batch(tiny_model, tmp_path, architecture):
    llm = LlmSettings(provider="local", model=tiny_model(architecture), precision="float32")
    asked = [
        request("a deed", temperature=0.7, repeat=repeat, favoured=words)
        for words in ((), ("hide",), ("calm",))
        for repeat in range(6)
    ]
    texts = [answer.text for answer in ask(llm, asked, tmp_path / "together")]
    holding = [[sum(word in text for text in texts[at : at + 6]) for word in ("hide", "calm")] for at in (0, 6, 12)]
    assert holding[0] == [0, 0] and holding[1][1] == holding[2][0] == 0 and min(holding[1][0], holding[2][1]) >= 4
    assert ask(llm, asked[7:8], tmp_path / "alone")[0].text == texts[7]


@pytest.mark.parametrize(
    ("output", "favoured"), [([], []), ([9], [1, 3]), ([9, 1], [2, 3]), ([9, 1, 2], []), ([9, 1, 2, 9], [3])]
)
def test_a_word_is_favoured_until_it_is_written_and_never_right_after_another(output, favoured):
    assert sorted(Completion([0], 9, 1, None, output, favoured=[[1, 2], [3]]).favoured_next()) == favoured


def test_a_server_is_asked_for_the_words(tmp_path):
    with StandIn(reply=echo) as server:
        (answer,) = ask(server.settings(), [request("Write.", favoured=("hide", "calm"))], tmp_path)
    assert answer.text.startswith("WRITE.\n") and answer.text.endswith("HIDE, CALM.")
