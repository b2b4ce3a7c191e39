"""Two files that are compared must agree on their letters, since a garbled word would look hidden.

A file alone cannot tell Windows-1252 from its neighbours: the bytes of "Kovač" in cp1250 are those of "Kovaè". The file
that it is compared with can.
"""

import re
from collections.abc import Iterable

from veilcheck.base.errors import InputError
from veilcheck.base.matching import squash

_PAGES = (
    *(f"cp125{digit}" for digit in range(9)),
    *("iso8859-2", "iso8859-15", "mac-roman", "cp850", "cp852", "cp866", "koi8-r"),
    *("gbk", "big5", "shift-jis", "euc-kr"),
)
_WORD = re.compile(r"[^\0-@\[-`{-\x7f]{3,}")
"""Letters, and whatever outside ASCII a misread letter may have become."""
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_LONG_WORD = 5
"""Letters in a word that will not turn into another by chance, once its accents are gone."""

Named = tuple[str, Iterable[str]]
"""What a message calls a file, and its texts."""


def check_code_pages(one: Named, other: Named, encoding: str | None = None, *, accents_matter: bool = True) -> None:
    """Refuse two files that would share more words if one were read in another code page. `encoding` is the user's."""

    def keys(words: Iterable[str]) -> set[str]:
        found = {letters for word in words for letters in _LETTERS.findall(word.lower())}
        return found if accents_matter else {squash(word) if len(word) >= _LONG_WORD else word for word in found}

    files = [(name, {word for text in texts for word in _WORD.findall(text)}) for name, texts in (one, other)]
    for (name, words), (other_name, other_words) in (files, reversed(files)):
        accented = [word for word in words if not word.isascii()]
        known = keys(other_words) if accented else set()
        for read_as in dict.fromkeys([encoding or "cp1252", "cp1252"]):
            raw = [word.encode(read_as) for word in accented if _fits(word, read_as)]
            shared = {page: len(known & keys(_whole_words(raw, page))) for page in (read_as, *_PAGES)}
            if (best := max(shared, key=shared.__getitem__)) != read_as:
                raise InputError(
                    f"The letters of {name} do not agree with those of {other_name}, so its words would look hidden. "
                    f"They would if it were read as {best}. Save it again as UTF-8, or name its encoding with "
                    "`encoding` or --encoding."
                )


def _fits(word: str, page: str) -> bool:
    return word.encode(page, "ignore").decode(page, "ignore") == word


def _whole_words(raw: Iterable[bytes], page: str) -> Iterable[str]:
    """Those that read as one word with a letter outside ASCII. Broken ones, such as "perchÈ", would match by chance."""
    for word in raw:
        found = _LETTERS.findall(text := word.decode(page, "replace"))
        is_whole = len(found) == 1 and "\ufffd" not in text and not found[0].isascii()
        if is_whole and found[0] in (found[0].lower(), found[0].upper(), found[0].title()):
            yield found[0]
