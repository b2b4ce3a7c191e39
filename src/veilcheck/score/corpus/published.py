"""The `as_published` attacker: the linear classifier on text as it was written, with its case, spacing and shapes."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from veilcheck.score.corpus.catalog import AS_PUBLISHED
from veilcheck.score.corpus.linear import Dense, Features, Linear, Occurrences, Tokens, joined, squares_of

_TOKEN = re.compile(r"\w+|\W{2,}|[^\w ]")
"""A word, or all that stands between two words, unless that is a single space."""
_VISIBLE = str.maketrans(" \t\n\v\f\r", "␠␉␊␋␌␍")
_SAME_LETTERS = re.compile(r"([Aa])\1+")
_OUTLINES_IN_A_ROW = (1, 2, 3, 4)
_EDGE = 3
_PENALTY = 0.5
_STEPS, _NEWTON_STEPS = 30, 3
_OUTLINE_WEIGHT, _EDGE_WEIGHT, _WORD_WEIGHT = 1.0, 0.5, 1.0


class AsPublished(Linear):
    name = AS_PUBLISHED
    identity = "support vectors on shapes"
    column = "written"

    def _read(self, texts: Sequence[str]) -> tuple[Tokens, Mapping[str, tuple[float, Occurrences]]]:
        """Shapes take the place of words, so that words of pure noise cannot drown them."""
        written = Tokens.of(["\0".join(_TOKEN.findall(text)).translate(_VISIBLE).replace("\0", " ") for text in texts])
        shapes = written.respelled(_shape)
        words, outlines = written.keys(), shapes.respelled(_outline).keys()
        return shapes, {
            "outline": (_OUTLINE_WEIGHT, joined(written.runs(outlines, size) for size in _OUTLINES_IN_A_ROW)),
            "edge": (_EDGE_WEIGHT, joined(written.edges(keys, _EDGE) for keys in (words, outlines))),
            "written": (_WORD_WEIGHT, joined(written.runs(words, size) for size in (1, 2))),
        }

    def _solve(self, features: Features, targets: Dense) -> Dense:
        """A support vector machine with squared hinge loss, by conjugate gradients.

        Shapes are few and common, and least squares on them lets prolific authors mask the others.
        """
        signs = 2 * targets - 1
        margins = np.zeros_like(signs)
        gradient = features.transposed_times(signs)
        weights, direction = np.zeros_like(gradient), gradient
        for _ in range(_STEPS):
            image = signs * features.times(direction)
            step = np.zeros(signs.shape[1], np.float32)
            along, length = _PENALTY * np.einsum("ij,ij->j", weights, direction), _PENALTY * squares_of(direction)
            for _ in range(_NEWTON_STEPS):
                short = np.maximum(0, 1 - margins - step * image)
                slope = np.einsum("ij,ij->j", short, image) - along - step * length
                step += slope / (squares_of(image * (short > 0)) + length).clip(1e-20)
            weights += step * direction
            margins += step * image
            previous = gradient
            gradient = features.transposed_times(signs * np.maximum(0, 1 - margins)) - _PENALTY * weights
            turn = np.einsum("ij,ij->j", gradient, gradient - previous) / squares_of(previous).clip(1e-20)
            direction = gradient + turn.clip(0) * direction
        return weights


def _shape(token: str) -> str:
    """`Aaaaaa` for "Thanks", and `00` for "24". Signs and spaces stand for themselves."""
    return "".join(map(_kind, token))


def _kind(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a"
    return "0" if character.isdigit() else character


def _outline(shape: str) -> str:
    """A shape without the word's length: `Aa+` for "Thanks"."""
    return _SAME_LETTERS.sub(r"\1+", shape)
