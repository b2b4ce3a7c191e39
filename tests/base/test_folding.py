import base64
import html
import json
import random
import sys
import unicodedata
import uuid
from urllib.parse import quote

import pytest

from veilcheck.base.folding import decoded, fold, fold_with_spans, readings

TEXTS = [
    "Please ask José Müller about the refund.",
    'She wrote: "meet me at 09:30"\nand left <quickly> & quietly',
    "Our new tenant is Lin Wenjie (林文杰), 😀 since 2021",
    "Андрей живёт в Москве, а Νίκος в Афинах",
    "がっこう で 김민수 を まつ gwen.talbot@corvid.example",
]
RESPELLINGS = [
    lambda text: unicodedata.normalize("NFD", text),
    lambda text: text.translate(str.maketrans("aceopxyABCEHKMOPTX", "асеорхуАВСЕНКМОРТХ")),
    lambda text: text.translate(str.maketrans("oiABEHIKMNOPTXYZ", "οιΑΒΕΗΙΚΜΝΟΡΤΧΥΖ")),
    lambda text: text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)}),
    lambda text: text.replace("e", "e\u200b").replace("A", "\u00adA"),
]
ENCODINGS = [
    lambda text: json.dumps(text)[1:-1],
    lambda text: text.encode("unicode_escape").decode(),
    lambda text: html.escape(text).encode("ascii", "xmlcharrefreplace").decode(),
    lambda text: "".join(f"&#x{ord(character):x};" for character in text),
    quote,
    lambda text: base64.b64encode(text.encode()).decode(),
    lambda text: base64.urlsafe_b64encode(text.encode()).decode().rstrip("="),
    lambda text: base64.encodebytes(text.encode()).decode().strip(),
]


@pytest.mark.parametrize("text", TEXTS)
def test_no_composition_of_encodings_changes_the_folded_text(text):
    rng = random.Random(0)
    for _ in range(150):
        written = rng.choice([str, str.upper, str.lower])(text)
        for change in rng.choices(RESPELLINGS + ENCODINGS, k=rng.randint(1, 4)):
            written = change(written)
        assert fold(written) == fold(text), written
        plain, spans = fold_with_spans(written)
        assert (plain.casefold(), len(spans)) == (fold(text), len(plain))


@pytest.mark.parametrize(
    ("written", "folded"),
    [
        ("Реtеr Норр", "peter hopp"),
        ("ΑΝΝΑ Ιοννa", "anna iovva"),
        ("νery ϲoοl", "very cool"),
        ("ᴘʀɪʏᴀ 🅿🆁🅸🆈🅰 𝐏𝐫𝐢𝐲𝐚", "priya priya priya"),
        ("Acme™", "acme "),
        ("to UHJpeWE= and UGV0ZXJz", "to priya and peters"),
        ("https://x.example/u/UHJpeWEgUmFtYW4/photo", "https://x.example/u/priya raman/photo"),
        (r"Jos\xc3\xa9, Jos\xe9, JOS&EACUTE;", "jose, jose, jose"),
    ],
)
def test_text_folds_to_what_it_looks_like_or_stands_for(written, folded):
    assert fold(written) == folded


def test_every_character_folds_once_and_for_all_in_either_case():
    for character in map(chr, range(0x80, 0x2000)):
        assert fold(fold(character)) == fold(character)
    for letter in "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґαβγδεζηθικλμνξοπρσςτυφχψωάέήßøłđþ":
        assert fold(letter.upper()) == fold(letter)


def test_different_words_of_other_scripts_stay_apart():
    words = "мать мат мой мои брат брать вес вёз нос нож 他 她 它 是 事 市 かき かぎ カキ はは ばば ぱぱ 말 발 밤"
    assert len(set(fold(words).split())) == len(words.split())
    assert fold("ｶﾞｷ") == fold("ガキ")


def test_words_and_identifiers_that_only_look_encoded_stay():
    rng = random.Random(0)
    codes = [uuid.UUID(int=rng.getrandbits(128)).hex for _ in range(500)]
    codes += [base64.b64encode(rng.randbytes(rng.randint(6, 30))).decode() for _ in range(1000)]
    names = [name for module in ("ast", "builtins", "typing", "unittest") for name in dir(__import__(module))]
    for text in [*codes, *names, *sys.stdlib_module_names, "Meeting=", "100%deborah", "R&D; a&notb", r"\ud83d"]:
        assert fold(text) == text.lower()


def test_what_may_be_an_escape_is_read_both_ways():
    assert readings(r"C:\nancy") == {"c:\nancy", r"c:\nancy"}


def test_spans_point_into_the_text_as_written():
    text = "Hi Jos%26%23233%3B, a\u200bsk UHJpeWE= now"
    plain, spans = fold_with_spans(text)
    for word, written in {"Jose": "Jos%26%23233%3B", "ask": "a\u200bsk", "Priya": "UHJpeWE=", "now": "now"}.items():
        start = plain.index(word)
        assert text[spans[start][0] : spans[start + len(word) - 1][1]] == written


def test_decoding_alone_keeps_case_accents_and_script():
    assert decoded("Нет, Jos&#233; M%C3%BCller\\nQW5uYSBSb3NzaQ==") == "Нет, José Müller\nAnna Rossi"
