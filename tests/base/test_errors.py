from veilcheck.base.errors import InputError, printable


def test_escape_codes_in_an_error_are_shown_and_not_obeyed():
    error = InputError("no column \x1b[2J\x9b1m\r\u202eexe in \udcff.csv")
    assert str(error) == r"no column \x1b[2J\x9b1m\r\u202eexe in \udcff.csv"


def test_ordinary_text_is_printed_as_it_is():
    text = "ε × 2\n\tC:\\données\\日本語.csv"
    assert printable(text) == text
