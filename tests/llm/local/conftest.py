import pytest


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """Makes the folder of a small model with random weights. Its tokens are single letters, and one ends an answer."""
    import torch
    import transformers
    from tokenizers import Tokenizer, decoders, models

    letters = Tokenizer(models.BPE({letter: n for n, letter in enumerate("$?abcdefghijklmn \n")}, [], unk_token="?"))
    letters.decoder = decoders.Fuse()

    def make(architecture="llama", template="{% for m in messages %}{{ m.content }}\n{% endfor %}", seed=0, **more):
        tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=letters, eos_token="$")
        tokenizer.add_special_tokens(
            {"additional_special_tokens": ["<think>", "</think>", "<tool_call>", "</tool_call>"]}
        )
        tokenizer.chat_template = template
        sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
        sizes |= {"num_key_value_heads": 2, "head_dim": 16, "max_position_embeddings": 1024, "initializer_range": 0.2}
        tokens = {"vocab_size": 18, "bos_token_id": 0, "eos_token_id": 0, "pad_token_id": 0}
        config = transformers.AutoConfig.for_model(
            architecture, **sizes | tokens | {"tie_word_embeddings": False} | more
        )
        torch.manual_seed(seed)
        folder = tmp_path_factory.mktemp(architecture)
        transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder

    return make
