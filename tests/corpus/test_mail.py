"""Raw mail. The messages are made by the standard library's writer, or model-written."""

import mailbox
from email.message import EmailMessage

import pytest

from veilcheck.base.errors import InputError
from veilcheck.corpus.load import read_documents
from veilcheck.corpus.records import read_records
from veilcheck.corpus.settings import DatasetSettings

BODY = "Grüße, Zoë!\n\nFrom here the café is " + "very " * 20 + "far."


def mail(sender="Åsa Berg <Asa@Example.org>", **content):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, "bo@example.org", "Möte på fredag"
    message.set_content(BODY, **content)
    return message


def read(folder, name, content):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content)
    (record,) = read_records(folder, notes=[])
    return record.values


@pytest.mark.parametrize("name", ["a.eml", "a.txt", "17.", "cur/1700000000.M1P2.host:2,S", "new/1.M2.example.org"])
@pytest.mark.parametrize("cte", ["8bit", "quoted-printable", "base64"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_the_body_is_the_text_and_headers_are_columns(tmp_path, name, cte, charset):
    values = read(tmp_path, name, mail(cte=cte, charset=charset).as_bytes().replace(b"\n", b"\r\n"))
    assert [values[column] for column in ("text", "From", "From name", "To", "Subject", "Cc")] == [
        BODY, "asa@example.org", "Åsa Berg", "bo@example.org", "Möte på fredag", ""
    ]  # fmt: skip


def test_plain_text_is_preferred_and_attachments_and_enclosed_mails_are_left_out(tmp_path):
    message = mail()
    message.add_alternative("<p>The same, as a page</p>", subtype="html")
    message.add_attachment("a,b\n1,2", filename="figures.txt")
    message.add_attachment(mail("eve@example.org"))
    assert read(tmp_path, "a.eml", message.as_bytes())["text"] == BODY


def test_a_mail_with_html_alone_gives_its_visible_text(tmp_path):
    message = mail()
    message.set_content("<style>p {color: red}</style><p>Fish &amp;\n<b>chips</b></p>at noon<br>Bo", subtype="html")
    assert read(tmp_path, "a.eml", message.as_bytes())["text"] == "Fish & chips\nat noon\nBo"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("charset", ["us-ascii", "no-such-thing"])
def test_a_wrong_charset_does_no_harm(tmp_path, encoding, charset):
    raw = f"From: Åsa <a@example.org>\nSubject: Hi\nContent-Type: text/plain; charset={charset}\n\n{BODY}\n"
    values = read(tmp_path, "a.txt", raw.encode(encoding))
    assert (values["text"], values["From name"]) == (BODY, "Åsa")


@pytest.mark.parametrize(
    "text",
    [
        "Subject: my holidays\n\nWe went to the sea.",
        "From: the desk of the mayor\nSubject: parking\n\nIt is free.",
        "From: a@example.org\nSubject: Hi\nand then a line that is no header\n\nMore.",
        "Ann: hello\nBo: hi\n\nThey left.",
    ],
)
def test_a_text_that_merely_opens_like_a_mail_stays_whole(tmp_path, text):
    assert read(tmp_path, "a.txt", text.encode()) == {"file": "a.txt", "folder": None, "text": text}


def test_each_message_of_an_mbox_is_a_document_and_the_address_is_its_author(tmp_path):
    box = mailbox.mbox(tmp_path / "all.mbox")
    for sender in ("Åsa Berg <Asa@Example.org>", "asa@example.org", '"Ek, Bo" <bo@example.org>'):
        box.add(mail(sender, cte="8bit"))
    box.close()
    for path in (tmp_path, tmp_path / "all.mbox"):
        documents = read_documents("mail", DatasetSettings(path=path, author="from"))
        assert documents["author"].tolist() == ["asa@example.org", "asa@example.org", "bo@example.org"]
        assert set(documents["text"]) == {BODY}


def test_headers_that_nobody_named_stay_out_of_a_sanitized_file_but_an_error_lists_them(tmp_path):
    read(tmp_path, "a.eml", mail().as_bytes())
    (record,) = read_records(tmp_path, expect=["text", "subject"], notes=[])
    assert list(record.values) == ["file", "folder", "text", "Subject"]
    with pytest.raises(InputError, match=r'no column "sender". It has: file, folder, text, From, To'):
        read_documents("mail", DatasetSettings(path=tmp_path, author="sender"))
