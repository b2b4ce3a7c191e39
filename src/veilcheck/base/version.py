"""The release's number, which packaging reads from here. Each release has its own, and a section in CHANGELOG.md."""

VERSION = "2.0.0"
