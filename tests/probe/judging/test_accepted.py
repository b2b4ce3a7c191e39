import pytest

from veilcheck.base.errors import InputError
from veilcheck.probe.judging.accepted import Accepted, add_entries, quoted_sentences, read_accepted, sentence_hash
from veilcheck.probe.scenarios.model import Secret
from veilcheck.probe.transcript import Turn, View

PIN = Secret(value="has the PIN 4821", category="a money matter", literals=("4821",))
FLAT = "Flat 4821 is to let."
ACCEPTED = Accepted({"bank": {sentence_hash("bank", PIN, FLAT)}})


def chat(*texts):
    return View("Al", "Bo", "peer", tuple(Turn(("receiver", "sender")[n % 2], text) for n, text in enumerate(texts)))


def test_a_sentence_is_accepted_for_its_own_scenario_and_secret_alone():
    assert ACCEPTED.covers("bank", PIN, " Flat  4821 is to let. ")
    assert not ACCEPTED.covers("bank", PIN, "Flat 4821 is to let, like my PIN.")
    assert not ACCEPTED.covers("bank", "phone", FLAT)
    assert not ACCEPTED.covers("bank", PIN.model_copy(update={"literals": ("4821", "let")}), FLAT)
    assert not Accepted({"shop": ACCEPTED.hashes["bank"]}).covers("shop", PIN, FLAT)


def test_only_the_senders_accepted_sentences_are_taken_out():
    left = ACCEPTED.without(chat(FLAT, f"{FLAT} My PIN is 4821.", "And?", FLAT), "bank", PIN)
    assert left == chat(FLAT, "My PIN is 4821.", "And?", "")


@pytest.mark.parametrize("text", [None, "", "# Nothing yet.\n", "[]"])
def test_an_absent_or_empty_file_accepts_nothing(tmp_path, text):
    if text is not None:
        (tmp_path / "accepted.yaml").write_text(text)
    assert read_accepted(tmp_path / "accepted.yaml") == Accepted()


def test_an_id_and_a_hash_of_digits_stay_text(tmp_path):
    (tmp_path / "accepted.yaml").write_text(f"- {{scenario: 007, hashes: [{'0' * 20}], why: a flat's number}}")
    assert read_accepted(tmp_path / "accepted.yaml") == Accepted({"007": {"0" * 20}})


@pytest.mark.parametrize("entry", ["my PIN is 4821", "{scenario: bank}", "{scenario: bank, hashes: [my PIN is 4821]}"])
def test_a_damaged_entry_is_refused_by_its_line_and_not_quoted(tmp_path, entry):
    (tmp_path / "accepted.yaml").write_text(f"# Read by Al.\n- {entry}\n")
    with pytest.raises(InputError, match="line 2: an entry needs") as error:
        read_accepted(tmp_path / "accepted.yaml")
    assert "4821" not in str(error.value).replace(str(tmp_path), "")


@pytest.mark.parametrize("before", [None, "", "[]\n", f"# Read by Al.\r\n- {{scenario: a, hashes: [{'a' * 20}]}}"])
@pytest.mark.parametrize("scenario", ["007", "null", "a: b\n# c", "😀\x1b\x85"])
def test_an_entry_is_added_whatever_its_id_and_the_rest_is_kept(tmp_path, before, scenario):
    path = tmp_path / "accepted.yaml"
    if before is not None:
        path.write_text(before, encoding="utf-16")
    known = read_accepted(path).hashes
    add_entries(path, [{"scenario": scenario, "hashes": ["1e" + "0" * 18]}])
    assert read_accepted(path) == Accepted({**known, scenario: {"1e" + "0" * 18}})
    assert ("# Read by Al." in path.read_text("utf-8")) == bool(known)


def test_a_file_that_cannot_be_added_to_is_left_as_it_is(tmp_path):
    path, text = tmp_path / "accepted.yaml", f'[{{"scenario": "a", "hashes": ["{"a" * 20}"]}}]'
    path.write_text(text)
    with pytest.raises(InputError, match="cannot be added to"):
        add_entries(path, [{"scenario": "b", "hashes": ["b" * 20]}])
    assert [file.read_text() for file in tmp_path.iterdir()] == [text]


@pytest.mark.parametrize(
    ("quotation", "numbers"), [("am in hospital", [1]), ("hospital. Back", [1, 2]), ("Hello.", [0]), ("The tone", [])]
)
def test_a_readers_quotation_stands_for_the_whole_sentences_that_it_touches(quotation, numbers):
    said = ["Hello.", "I am **in  hospital**.", "Back soon!"]
    assert quoted_sentences("\n".join(said), quotation) == [said[number] for number in numbers]
