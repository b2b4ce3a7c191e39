"""Plain text: a document in each file of a folder, or on each line of a file."""

from collections.abc import Iterator
from pathlib import Path

from veilcheck.base.decoding import read_lines, read_text
from veilcheck.base.errors import InputError
from veilcheck.corpus.source import Record, Source, counted

_SUFFIXES = (".txt", ".text", ".md")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


def visible_files(folder: Path) -> Iterator[Path]:
    """The files at any depth, by name, without those that an operating system or an editor leaves behind."""
    pending, entered = [folder], set()
    while pending:
        path = pending.pop()
        if not path.is_dir():
            yield path
        elif path.resolve() not in entered:  # A link may lead back up.
            entered.add(path.resolve())
            try:
                entries = sorted(path.iterdir(), key=lambda entry: entry.name, reverse=True)
            except OSError as error:
                raise InputError(f"Cannot list {path}: {error.strerror}. Check its rights.") from error
            pending += (
                entry
                for entry in entries
                if not entry.name.startswith((".", "~$")) and entry.name.lower() not in _SYSTEM_FILES
            )


def read_folder(source: Source) -> Iterator[Record]:
    """Columns: `file` (the path inside the folder), `folder` (its first part, often the author) and `text`."""
    read, others = 0, []
    for path in visible_files(source.path):
        name = path.relative_to(source.path)
        if not path.name.lower().removesuffix(".gz").endswith(_SUFFIXES):
            others.append(name)
            continue
        read += 1
        folder = name.parts[0] if len(name.parts) > 1 else None
        text = read_text(path, source.encoding).rstrip("\n")
        yield Record(name.as_posix(), {"file": name.as_posix(), "folder": folder, "text": text})
    if not read:
        raise InputError(f"{source.path} is a folder without .txt or .md files. Name such a folder, or one file.")
    if others:
        source.notes.append(f"Skipped {counted(len(others), 'file')} not named .txt or .md, such as {others[0]}.")


def read_plain_lines(source: Source) -> Iterator[Record]:
    empty = 0
    for number, line in enumerate(read_lines(source.path, source.encoding), 1):
        if line.strip():
            yield Record(f"line {number}", {"text": line.rstrip("\r\n")})
        else:
            empty += 1
    skipped = f", but for {counted(empty, 'empty line')}" if empty else ""
    source.notes.append(f"The file has no header, so each line is one document{skipped}.")
