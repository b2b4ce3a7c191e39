import pytest
from tokenizers import Tokenizer

from veilcheck.base.hub import model_folder
from veilcheck.corpus.public import public_texts
from veilcheck.llm.counting import fewest_prompt_tokens, most_prompt_tokens, text_tokens
from veilcheck.llm.interface import Message


@pytest.fixture(scope="module")
def real_count():
    tokenizer = Tokenizer.from_file(str(model_folder("HuggingFaceTB/SmolLM2-135M-Instruct") / "tokenizer.json"))
    return lambda text: len(tokenizer.encode(text).ids)


def test_the_estimate_for_prose_is_near_a_real_tokenizers_count(real_count):
    prose = "\n\n".join(public_texts(30))
    assert text_tokens(prose) == pytest.approx(real_count(prose), rel=0.1)


@pytest.mark.parametrize("text", ["", "a b c d", "Call 555-0142!", "今日は雨です", "Привет, мир", "🙂🙂🙂", "x" * 900])
def test_the_bounds_hold_for_any_script(real_count, text):
    messages = [Message("user", text)]
    assert fewest_prompt_tokens(messages) <= real_count(text) <= most_prompt_tokens(messages)
