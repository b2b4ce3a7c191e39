import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, GPT2Config, GPT2LMHeadModel

from support.scoring import make_corpus, row, sanitize, score
from veilcheck.base.errors import InputError
from veilcheck.base.hub import model_folder
from veilcheck.score.corpus.metrics.perplexity import LanguageModel


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """GPT-2's vocabulary and window, with weights large enough for a wrong position or mask to show."""
    folder = tmp_path_factory.mktemp("tiny")
    torch.manual_seed(0)
    GPT2LMHeadModel(GPT2Config(n_embd=8, n_layer=1, n_head=2, initializer_range=0.5)).save_pretrained(folder)
    AutoTokenizer.from_pretrained(model_folder("gpt2")).save_pretrained(folder)
    return folder


@pytest.mark.slow
def test_gpt2_gives_the_librarys_own_loss():
    text = "The committee will meet again on Friday."
    folder = model_folder("gpt2")
    tokens = AutoTokenizer.from_pretrained(folder)(f"<|endoftext|>{text}", return_tensors="pt")["input_ids"]
    with torch.no_grad():
        expected = AutoModelForCausalLM.from_pretrained(folder)(tokens, labels=tokens).loss.exp().item()
    fluent, scrambled = LanguageModel("gpt2").perplexities([text, "Friday. on will The again meet committee"])
    assert fluent == pytest.approx(expected, rel=1e-4)
    assert scrambled > 10 * fluent


def test_empty_short_and_long_texts_score_the_same_in_any_batch(tiny):
    texts = ["", "ok", " the cat sat" * 500, "a few more words than that", "two words", "<|endoftext|>"]
    model = LanguageModel(tiny)
    alone, together = model.perplexities(texts, batch_size=1), model.perplexities(texts, batch_size=8)
    assert np.isnan(alone[0])
    assert np.isfinite(alone[1:]).all()
    np.testing.assert_allclose(alone, together, rtol=1e-4)


@pytest.mark.parametrize("length", [1, 1023, 1024, 1535, 1536, 3000])
def test_windows_score_every_token_once(tiny, length):
    windows = list(LanguageModel(tiny)._windows(0, " the" * length))
    assert sum(len(window.tokens) - window.first for window in windows) == length
    assert max(len(window.tokens) for window in windows) <= 1024


def test_an_empty_text_is_left_out_and_counted(tiny, tmp_path):
    corpus = make_corpus(train=8, test=3)
    corpus.loc[5, "text"] = ""
    summary = score(tmp_path, corpus, sanitize(corpus), metrics=["perplexity"], language_model=tiny)
    values = LanguageModel(tiny).perplexities(corpus["text"][3:].str.lower().tolist())
    for metric, expected in (("perplexity", np.nanmean(values)), ("perplexity_median", np.nanmedian(values))):
        assert tuple(row(summary, metric)[["value", "n", "missing"]]) == pytest.approx((expected, 10, 1), rel=1e-4)


def test_an_encoder_is_refused():
    with pytest.raises(InputError, match=r"as a causal language model: .* weights are missing"):
        LanguageModel("sentence-transformers/all-MiniLM-L6-v2").perplexities(["text"])


def test_a_whole_masked_model_is_refused_since_it_sees_the_answer():
    with pytest.raises(InputError, match="not a causal language model"):
        LanguageModel("FacebookAI/roberta-base").perplexities(["text"])
