"""DP-MLM and DP-Prompt, on their real models unless a law is listed."""

from collections import Counter

import numpy as np
import pytest
import torch
from scipy.special import softmax
from transformers import AutoModelForMaskedLM, AutoModelForSeq2SeqLM, AutoTokenizer

from veilcheck import InputError, Sanitizer
from veilcheck.base.tokens import tokenize
from veilcheck.sanitize.audit.document_law import exact_law
from veilcheck.sanitize.audit.tiny_models import tiny_settings
from veilcheck.sanitize.document.dp_mlm import DpMlm
from veilcheck.sanitize.document.dp_prompt import DpPrompt

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("dp_rewriters")]
SMALL = {"dp_mlm": {"window": 4}, "dp_prompt": {"model": "google/flan-t5-small", "bounds": [-20, 8], "max_tokens": 12}}
TEXTS = ["The kettle you sent is broken.", "", "Call Anna on Monday, please!", "We can't pay the rent this month."]


def sanitizer(kind, epsilon, **options):
    return Sanitizer(kind, epsilon, **{"budget": "unbounded", "seed": 1, **SMALL[kind], **options})


def test_dp_mlms_law_is_the_clamped_softmax_of_a_plain_forward_pass(tmp_path):
    options = tiny_settings(DpMlm, tmp_path)
    model = AutoModelForMaskedLM.from_pretrained(tmp_path)
    with torch.no_grad():
        logits = model(torch.tensor([[6, 2]])).logits[0, 1].numpy()  # "alder", then the mask.
    chances = softmax(logits.clip(-2, 2) / (2 * 4 / 1.5))
    law = exact_law(DpMlm(**options | {"model": tmp_path}), "alder", 1.5)
    expected = dict(zip(("[unk]", "the", ".", "alder", "birch"), (chances[:4].sum(), *chances[4:]), strict=True))
    assert law == pytest.approx(expected, abs=1e-5)


def test_dp_mlm_reads_a_pair_as_the_tokenizer_frames_it_with_the_head_on_the_mask_alone():
    mine = DpMlm()._model
    name = "FacebookAI/roberta-base"
    given = AutoTokenizer.from_pretrained(name)(" the kettle is broken.", " the<mask> is broken.", return_tensors="pt")
    with torch.no_grad():
        plain = AutoModelForMaskedLM.from_pretrained(name)(**given).logits[
            given.input_ids == mine.tokenizer.mask_token_id
        ]
    rows = list(
        mine.logits([tokenize("The kettle is broken."), tokenize("A far longer text, which pads the other.")], 16)
    )
    assert rows[1] == pytest.approx(plain[0].numpy(), abs=1e-3)


def test_dp_prompt_at_a_huge_epsilon_is_greedy_generation():
    name = SMALL["dp_prompt"]["model"]
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name)
    texts = list(filter(None, TEXTS))
    given = tokenizer(
        [f"Passage: {text} Paraphrase the whole passage:" for text in texts], return_tensors="pt", padding=True
    )
    greedy = tokenizer.batch_decode(model.generate(**given, max_new_tokens=30), skip_special_tokens=True)
    assert sanitizer("dp_prompt", 1e9, bounds=[-100, 100], max_tokens=30).sanitize(texts).texts == greedy


@pytest.mark.parametrize("kind", SMALL)
def test_at_a_tiny_epsilon_no_name_stop_word_capital_or_mark_survives_above_chance(kind):
    """Chance is what another text gets. From one stream, a law that ignores the input gives the same output."""
    planted, other = "Zorblat and THE Queen!", "seven old cats slept well"
    outputs = []
    for text in (planted, other):
        given = sanitizer(kind, 1e-9)
        given._keys.next = lambda name, text: int(name)
        outputs.append(given.sanitize([text] * 20, ids=range(20)))
    assert outputs[0].texts == outputs[1].texts and len(set(outputs[0].texts)) == 20
    assert (
        sum(Counter(token for tokens in outputs[0].tokens for token in tokens)[word] for word in tokenize(planted)) <= 1
    )
    assert np.ptp(given._part._log_law(np.linspace(-1e6, 1e6, 100), 1e-9)) <= 1e-9


@pytest.mark.parametrize("kind", SMALL)
def test_a_seeded_result_does_not_depend_on_the_batch(kind):
    together = sanitizer(kind, 30).sanitize(TEXTS, ids=range(4))
    alone = [sanitizer(kind, 30).sanitize([text], ids=[n]).texts[0] for n, text in enumerate(TEXTS)]
    assert together.texts == alone and together.statuses == ["ok", "empty", "ok", "ok"]


def test_dp_mlm_keeps_one_token_for_each_whatever_the_text_holds():
    text = f"<mask> </s> {'x' * 5000} 秘密 \ud83d [unk] " + "word " * 20
    result = sanitizer("dp_mlm", 100, window=120).sanitize([text])
    assert len(result.tokens[0]) == len(tokenize(text)) and tokenize(result.texts[0]) == result.tokens[0]


def test_dp_prompt_reads_all_of_a_long_text_and_says_when_its_cap_cuts_one(caplog, monkeypatch):
    text = " ".join(f"The {thing} that you sent me last week arrived broken." for thing in ("kettle", "lamp") * 8)
    model, read = sanitizer("dp_prompt", 1)._part._model, []
    generate = model.generate
    monkeypatch.setattr(model, "generate", lambda chunks, extend: read.extend(chunks) or generate(chunks, extend))
    sanitizer("dp_prompt", 60, max_tokens=600).sanitize([text])
    assert len(read) > 2 and model.tokenizer.decode(np.concatenate(read)) == text and not caplog.text
    sanitizer("dp_prompt", 60).sanitize([text])
    assert "stopped short of the end of 1 of 1 texts" in caplog.text


@pytest.mark.parametrize(
    ("budget", "cap", "each"), [("unbounded", None, 24), ("document", None, 2), ("document", 0.5, 0.5)]
)
def test_dp_prompts_budget_does_not_follow_the_length(monkeypatch, budget, cap, each):
    spent, log_law = set(), DpPrompt._log_law
    monkeypatch.setattr(DpPrompt, "_log_law", lambda *given: spent.add(given[2]) or log_law(*given))
    result = sanitizer("dp_prompt", 24, budget=budget, max_token_epsilon=cap).sanitize(["Hi.", TEXTS[0]])
    assert spent == {each} and result.epsilons == [each] * 2
    assert result.guarantee.draws == 12 and "12 draws whatever its length" in str(result.guarantee)


def test_the_guarantee_names_its_notion_and_covers_every_token():
    guarantee = sanitizer("dp_mlm", 50, budget="document").sanitize(["Call Anna."]).guarantee
    assert guarantee.proved and (guarantee.tokens, guarantee.uncovered) == (3, 0)
    assert "same number of tokens. Each document gets ε = 50. None gets more than 16.6667 ×" in str(guarantee)
    assert "That is plain and not metric DP" in str(guarantee)


def test_an_excluded_word_is_never_drawn():
    text = ["The kettle is broken and the lamp is broken."]
    assert "broken" in sanitizer("dp_mlm", 1e6, window=16, bounds=[-50, 50]).sanitize(text).tokens[0]
    assert (
        "broken"
        not in sanitizer("dp_mlm", 1e6, window=16, bounds=[-50, 50], exclude=["Broken"]).sanitize(text).tokens[0]
    )


@pytest.mark.parametrize("part", [DpMlm, DpPrompt])
def test_another_models_bounds_come_from_public_text_alone(tmp_path, part):
    tiny_settings(part, tmp_path)
    first, second = (Sanitizer(part, 5, model=str(tmp_path)) for _ in range(2))
    first.sanitize(["alder"]), second.sanitize(["birch the birch"])
    assert first._part._bounds == second._part._bounds and first._part._bounds[0] < first._part._bounds[1]


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("dp_mlm", {"bounds": [3, 1]}, "lower one first"),
        ("dp_mlm", {"top_k": 50}, 'takes no "top_k"'),
        ("dp_mlm", {"model": "google/flan-t5-small"}, "no mask token"),
        ("dp_prompt", {"model": "FacebookAI/roberta-base"}, "as an encoder-decoder"),
    ],
)
def test_a_mistaken_setting_names_its_cause(kind, options, message):
    with pytest.raises(InputError, match=message):
        sanitizer(kind, 1, **options).sanitize(["Hello."])
