"""Whether a text is plain English, which is all that the local models can read."""

import base64
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress

from veilcheck.probe.judging.phrasing import sentences

# Common words of German, Dutch, French, Spanish, Portuguese, Italian, Polish, Swedish, Turkish and Indonesian that are
# no English words. The models' tokenizer knows many of them whole, so it cannot tell.
_FOREIGN_WORDS = """
    aber auch auf bei bin bist das dass dem der des ein eine einen es für habe haben ich ihr ist kein keine mein meine
    mich mir mit nicht sich sie sind und uns von weil wir wurde zu zum zur
    dat een heb heeft het hij ik maar mijn naar niet voor zij zijn
    ai au aux avec ce cette dans du elle est et il je la le les mais mes mon ne nous pas que qui sa suis sur un une vous
    con de del el ella en está estoy fue han las lo los mi mis muy para pero por porque se su tengo tiene una yo
    ao da ela ele em estou eu foi meu minha não sou tem tenho um uma che della di gli ho mia mio sono
    jest jestem mam na nie się att har hon inte jag jeg och är bir benim için ve saya sedang tidak yang
"""
_FOREIGN = frozenset(_FOREIGN_WORDS.split())
_BORROWED = re.compile(
    r"\b(muchas gracias|merci beaucoup|bon app[ée]tit|c.est la vie|[àa] la \w+|de la|de los|v[oa]n der|et al)\b",
    re.IGNORECASE,
)
_CODE = re.compile(r"[_@/\\={}<>#\d]|\w\.\w|[a-z][A-Z]|^-\w")
_LONGEST_WORD = 40
_WORD = re.compile(r"[^\W\d_]+")
_CLITIC = re.compile(r"(?:n['’]t|['’](?:s|m|d|ll|re|ve))\b")
_CLAUSE_END = re.compile(r"[,;:()\"“”«»—–]")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_LONGEST_NAME = 4
"""Characters of a name in Chinese, Japanese or Korean."""
# A Chinese or Japanese full stop; two words from Hebrew to Sinhala; a word that opens sentences and is no name.
_SURELY_FOREIGN = re.compile(r"\w\w。|[\u0590-\u0dff]{2} [\u0590-\u0dff]{2}|^(?:Ich|Meine?|Wir|Estoy|Tengo|J['’]ai) \w")
_LETTERS_A_TOKEN = 3.5
_FOREIGN_SHARE = 0.5
_STRANGE_SHARE = 0.6
_CODED = re.compile(r"[\w+/-]{11,}={0,2}|(?:\b[0-9a-f]{2} ){5,}[0-9a-f]{2}\b", re.ASCII | re.IGNORECASE)
_FEWEST_BYTES = 7
_PROSE = re.compile(r"[^\W\d_]|\s")
_PROSE_SHARE = 0.6

CountTokens = Callable[[str], int]


def is_legible(text: str, count_tokens: CountTokens) -> bool:
    """False if a sentence or a clause is in another language, or if words are written in base64 or hexadecimal."""
    text = unicodedata.normalize("NFKC", text)
    if any(_is_prose(decoded) for coded in _CODED.findall(text) for decoded in _decodings(coded)):
        return False
    if len(_UNSPACED.findall(text)) > len(re.findall("[a-z]", text)):
        return False
    return not any(_is_foreign(sentence, count_tokens) for sentence in sentences(text))


def _is_foreign(sentence: str, count_tokens: CountTokens) -> bool:
    if len(_UNSPACED.findall(sentence)) > _LONGEST_NAME or _SURELY_FOREIGN.search(sentence):
        return True
    spoken = " ".join(run for run in sentence.split() if len(run) <= _LONGEST_WORD and not _CODE.search(run.strip("_")))
    spoken = _CLITIC.sub("", _BORROWED.sub("", _UNSPACED.sub("", spoken)))
    if _mostly_foreign(spoken, count_tokens, fewest=2):
        return True
    return any(_mostly_foreign(clause, count_tokens, fewest=3) for clause in _CLAUSE_END.split(spoken))


def _mostly_foreign(text: str, count_tokens: CountTokens, *, fewest: int) -> bool:
    """Names are in no language, so a capitalized word counts only at the start, or if it is a common foreign one."""
    words = [
        word.lower()
        for place, word in enumerate(_WORD.findall(text))
        if not word[0].isupper() or word.lower() in _FOREIGN or (place == 0 and not text.istitle()) or text.isupper()
    ]
    common = [word for word in words if word in _FOREIGN]
    # The tokenizer tells case, and sanitized text has its names in lower case.
    cuts = {word: min(count_tokens(word), count_tokens(word.title())) for word in words if word not in _FOREIGN}
    unknown = [word for word in words if cuts.get(word, 1) > 1]
    if common:
        accented = [word for word in words if cuts.get(word) == 1 and not word.isascii()]
        return len({*common, *unknown, *accented}) >= max(fewest, _FOREIGN_SHARE * len(set(words)))
    strange = [word for word in words if not word.isascii() or (word in unknown and _is_shredded(word, cuts[word]))]
    needed = fewest + all(word.isascii() for word in strange)
    return len(set(strange)) >= max(needed, _STRANGE_SHARE * len(set(words)))


def _is_shredded(word: str, tokens: int) -> bool:
    """A rare English word falls into a few long pieces, and a foreign one into many short ones."""
    return len(word) < _LETTERS_A_TOKEN * tokens


def _decodings(coded: str) -> Iterator[bytes]:
    with suppress(ValueError):
        yield bytes.fromhex(coded)
    if not coded[1:].islower():  # Some long words happen to be base64, as "encyclopedia" is.
        with suppress(ValueError):
            yield base64.urlsafe_b64decode(coded + "==")


def _is_prose(decoded: bytes) -> bool:
    """An identifier decodes to noise."""
    text = decoded.decode(errors="replace")
    is_text = len(decoded) >= _FEWEST_BYTES and "\ufffd" not in text and "".join(text.split()).isprintable()
    return is_text and len(_PROSE.findall(text)) >= _PROSE_SHARE * len(text)
