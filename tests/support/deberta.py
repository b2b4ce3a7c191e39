"""A tiny DeBERTa whose tokenizer is only an spm.model, as microsoft/deberta-v3-base has it."""

import sys
from pathlib import Path

import torch
from sentencepiece import SentencePieceTrainer
from transformers import DebertaV2Config, DebertaV2Model


def save_deberta(folder, texts):
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    DebertaV2Model(DebertaV2Config(vocab_size=300, pooler_hidden_size=16, **sizes)).save_pretrained(folder)
    SentencePieceTrainer.train(
        sentence_iterator=iter(texts),
        model_prefix=folder / "spm",
        vocab_size=200,
        hard_vocab_limit=False,
        pad_id=0,
        bos_id=1,
        eos_id=2,
        unk_id=3,
        minloglevel=2,
        pad_piece="[PAD]",
        bos_piece="[CLS]",
        eos_piece="[SEP]",
        unk_piece="[UNK]",
    )
    (folder / "spm.vocab").unlink()


if __name__ == "__main__":
    save_deberta(Path(sys.argv[1]), sys.stdin)
