"""The `as_published` attacker: the linear classifier on text as it was written, with its case, spacing and shapes."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from veilcheck.score.corpus.catalog import AS_PUBLISHED
from veilcheck.score.corpus.linear import Linear, Occurrences, Tokens

_TOKEN = re.compile(r"\w+|\W{2,}|[^\w ]")
"""A word, or all that stands between two words, unless that is a single space."""
_VISIBLE = str.maketrans(" \t\n\v\f\r", "␠␉␊␋␌␍")
_SAME_LETTERS = re.compile(r"([Aa])\1+")
_OUTLINES_IN_A_ROW = (1, 2, 3, 4)
_EDGE = 3
_OUTLINE_WEIGHT, _EDGE_WEIGHT, _WORD_WEIGHT = 1.0, 0.3, 1.0


class AsPublished(Linear):
    name = identity = AS_PUBLISHED
    column = "written"

    def _read(self, texts: Sequence[str]) -> tuple[Tokens, Mapping[str, tuple[float, Occurrences]]]:
        """Shapes take the place of words, so that words of pure noise cannot drown them."""
        written = Tokens.of(["\0".join(_TOKEN.findall(text)).translate(_VISIBLE).replace("\0", " ") for text in texts])
        shapes = written.respelled(_shape)
        words, outlines = written.keys(), shapes.respelled(_outline).keys()
        return shapes, {
            "outline": (_OUTLINE_WEIGHT, _joined(written.runs(outlines, size) for size in _OUTLINES_IN_A_ROW)),
            "edge": (_EDGE_WEIGHT, _joined(written.edges(keys, _EDGE) for keys in (words, outlines))),
            "written": (_WORD_WEIGHT, _joined(written.runs(words, size) for size in (1, 2))),
        }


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


def _joined(parts: Iterable[Occurrences]) -> Occurrences:
    rows, keys = zip(*parts, strict=True)
    return np.concatenate(rows), np.concatenate(keys)
