"""Word vectors from the input embedding of an encoder such as MiniLM, read without torch."""

import json
from pathlib import Path

import numpy as np

from veilcheck.base.errors import InputError
from veilcheck.base.tokens import CLITICS, UNKNOWN, tokenize
from veilcheck.sanitize.arrays import Matrix
from veilcheck.sanitize.vectors.table import Vectors

GLOVE_SPACING = 4.8
"""GloVe's median distance from a word to its nearest neighbour. At this scale the papers' ε mean about the same."""

# Tokens that an encoder reads in pieces. Each gets a vector between its pieces', or it would be unknown.
_COMPOUNDS = {
    **{clitic: ("'", clitic[1:]) for clitic in CLITICS},
    "n't": ("not", "'", "t"),
    "--": ("-", "—"),
    "..": (".", "..."),
    "e-mail": ("email", "mail"),
    "e.g": ("e", "g", "example"),
    "i.e": ("i", "e", "namely"),
    "a.m": ("am", "morning"),
    "p.m": ("pm", "evening"),
    "u.s": ("us", "usa"),
}


def read_encoder(folder: Path) -> Vectors:
    """The whole-word rows, at GloVe's scale."""
    pieces, embedding = _read_pieces(folder), _read_embedding(folder)
    if max(pieces.values()) >= len(embedding):
        raise InputError(f"The vocabulary and the weights in {folder} do not belong together. Download it again.")
    rows = {
        piece: embedding[row]
        for piece, row in sorted(pieces.items(), key=lambda item: item[1])
        if piece.isascii() and piece != UNKNOWN and tokenize(piece) == [piece]
    }
    compounds = {}
    for token, parts in _COMPOUNDS.items():
        if token not in rows and all(part in pieces for part in parts):
            vectors = embedding[[pieces[part] for part in parts]].astype(np.float64)
            mean = vectors.mean(axis=0)
            compounds[token] = mean * np.linalg.norm(vectors, axis=1).mean() / np.linalg.norm(mean)
    rows = compounds | rows  # They are common, and a table is in order of frequency.
    table = Vectors(list(rows), list(rows.values()))
    spacing = np.median(table.closest(table[:], 2)[1][:, -1])
    return Vectors(table.words, table[:] * (GLOVE_SPACING / spacing))


def _read_pieces(folder: Path) -> dict[str, int]:
    """Each piece that can be a whole word, with its row."""
    if (listed := folder / "vocab.txt").is_file():
        return {piece: row for row, piece in enumerate(listed.read_text(encoding="utf-8").rstrip("\n").split("\n"))}
    try:
        model = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))["model"]
        vocabulary = model["vocab"]
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"{folder} has no vocab.txt or tokenizer.json. Name an encoder or a vector file.") from error
    pieces: dict[str, int] = (
        vocabulary if isinstance(vocabulary, dict) else {piece: row for row, (piece, _) in enumerate(vocabulary)}
    )
    if model.get("type") == "WordPiece":
        return pieces
    # BPE and Unigram mark the start of a word instead, and punctuation mostly follows no space.
    marks = {piece: row for piece, row in pieces.items() if len(piece) == 1 or piece in CLITICS}
    return marks | {piece[1:]: row for piece, row in pieces.items() if len(piece) > 1 and piece[0] in "Ġ▁"}


def _read_embedding(folder: Path) -> Matrix:
    from safetensors import SafetensorError, safe_open

    try:
        for file in sorted(folder.glob("*.safetensors")):
            with safe_open(file, framework="numpy") as weights:
                for name in weights.keys():  # noqa: SIM118 (it is no dictionary)
                    if name.endswith(("word_embeddings.weight", "tok_embeddings.weight")):
                        return np.asarray(weights.get_tensor(name), np.float32)
    except (SafetensorError, TypeError) as error:
        raise InputError(
            f"The weights in {folder} cannot be read: {error}. Name a float32 or float16 encoder."
        ) from error
    raise InputError(
        f"{folder} has no word embedding in a safetensors file. Name a BERT-like encoder or a vector file."
    )
