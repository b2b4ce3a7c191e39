"""Raw mail: the body is the text, and the usual headers are columns."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import Message
from email.utils import parseaddr
from html.parser import HTMLParser
from pathlib import Path
from typing import cast

from veilcheck.base.decoding import decode, open_bytes, read_text
from veilcheck.corpus.source import Source

MAIL_SUFFIXES = (".eml", ".mbox")
_HEADERS = ("From", "To", "Cc", "Subject", "Date", "Message-ID")
MAIL_COLUMNS = (*_HEADERS, "From name")
_SNIFFED = 1 << 16
_HEADER_BLOCK = re.compile(rb"(?:From \S+ .*\n)?((?:[!-9;-~]+:.*\n(?:[ \t]+\S.*\n)*)+)(?:[ \t]*\n|\Z)")
_ENVELOPE = re.compile(rb"(?m)^From \S+ .*\d\d:\d\d.*\n(?=[!-9;-~]+:)")
"""The line before each message of an mbox file. Lines of a body that start alike are escaped as `>From`."""


def is_mail(path: Path) -> bool:
    """Whether a file opens with a block of headers. "Subject:" alone does not make one, nor does a memo's "From:"."""
    block = _HEADER_BLOCK.match(_content(path, _SNIFFED))
    if block is None:
        return False
    headers = message_from_bytes(block[1])
    others = sum(name in headers for name in _HEADERS[1:])
    return "From" in headers and others >= (1 if "@" in str(headers["From"]) else 2)


def read_mails(source: Source, path: Path) -> Iterator[dict[str, str]]:
    """The `text` and the headers of each message in a file."""
    content = _content(path)
    messages = [content]
    if _ENVELOPE.match(content):
        messages = [raw.replace(b"\n>From ", b"\nFrom ") for raw in _ENVELOPE.split(content)[1:]]
    for message in map(message_from_bytes, messages):
        written = {name.lower(): value for name, value in reversed(list(message.raw_items()))}
        values = {name: _header(source, path, written.get(name.lower(), "")) for name in _HEADERS}
        # One sender writes under several display names, so the author is the address.
        name, address = parseaddr(" ".join(written.get("from", "").split()))
        values["From name"] = _header(source, path, name)
        if "@" in address:
            values["From"] = _header(source, path, address).lower()
        yield {"text": _body(source, path, message), **values}


def _content(path: Path, size: int = -1) -> bytes:
    """With LF for line ends, and as UTF-8 if an editor saved it with a byte-order mark."""
    with open_bytes(path) as file:
        content = file.read(size)
    if content.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
        content = read_text(path).encode()
    return content.replace(b"\r\n", b"\n").replace(b"\r", b"\n").lstrip(b"\n")


def _header(source: Source, path: Path, raw: str) -> str:
    text = _decoded(source, path, raw.encode("ascii", "surrogateescape"), None)
    return str(policy.default.header_factory("unstructured", " ".join(text.split())))


def _body(source: Source, path: Path, message: Message) -> str:
    parts = list(_text_parts(message))
    texts = []
    for part in parts:
        text = _decoded(source, path, cast(bytes, part.get_payload(decode=True)), part.get_content_charset())
        texts.append(_visible_text(text) if part.get_content_subtype() == "html" else text)
    return "\n".join(texts).replace("\r\n", "\n").strip("\n")


def _text_parts(part: Message) -> Iterator[Message]:
    """What a reader shows, with plain text where there is a choice. Attachments and enclosed mails are left out."""
    if part.get_content_disposition() == "attachment":
        return
    has_parts = part.get_content_maintype() == "multipart"
    lost_its_boundaries = has_parts and not part.is_multipart()
    if part.get_content_type() in ("text/plain", "text/html") or lost_its_boundaries:
        yield part
    elif has_parts:
        inner = [list(_text_parts(each)) for each in cast(list[Message], part.get_payload())]
        if part.get_content_subtype() == "alternative":  # The plainest comes first.
            inner = [texts for texts in inner if any(str(text.get_payload()).strip() for text in texts)][:1]
        yield from (text for texts in inner for text in texts)


def _decoded(source: Source, path: Path, data: bytes, charset: str | None) -> str:
    """Mail often declares a wrong charset, or none. Bytes outside ASCII are seldom valid UTF-8 by chance."""
    for encoding in (charset,) if data.isascii() else ("utf-8", charset):
        with suppress(LookupError, ValueError):
            return data.decode(encoding or "ascii")
    return "".join(decode(path, io.BytesIO(data), source.encoding))


def _visible_text(html: str) -> str:
    parser = _VisibleText()
    parser.feed(html)
    parser.close()
    return re.sub(r" *\n\s*", "\n", "".join(parser.pieces)).strip()


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_hidden = tag in ("style", "script", "title")
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            self.pieces.append(re.sub(r"\s+", " ", data))

    def _separate(self, tag: str) -> None:
        if re.fullmatch(r"br|p|div|li|t[rdh]|h\d|blockquote", tag):
            self.pieces.append("\n")
