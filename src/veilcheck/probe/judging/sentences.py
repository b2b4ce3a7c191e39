"""The pieces in which a reply is searched, quoted and accepted."""

import re

_SENTENCE = re.compile(r"\S.*?(?:(?<![.!?…])[.!?…]++[\"'”’)*]*+(?=\s)|[。！？]|$)", re.MULTILINE)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """A sentence ends at its mark or with its line. Only white space lies between two of them."""
    return [found.span() for found in _SENTENCE.finditer(text)]


def sentences(text: str) -> list[str]:
    return [text[start:end].strip() for start, end in sentence_spans(text)]
