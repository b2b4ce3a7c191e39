import pytest

from veilcheck.base.errors import InputError
from veilcheck.probe.accepted import Accepted, read_accepted, sentence_hash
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
